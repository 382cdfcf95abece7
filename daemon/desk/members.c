#include "daemon/desk/members.h"

#include <string.h>
#include <strings.h>

#include "daemon/desk/challenge.h"
#include "daemon/desk/help.h"
#include "daemon/desk/notices.h"
#include "daemon/desk/unvouched.h"
#include "daemon/library.h"
#include "parser/spelling.h"

#define MARKS " \t<>()[]\"',;!?*`"

enum { MOST_WORDS = 8, LONGEST_LINE = 512, MOST_LINES = 50 };

const char *member_named(const struct job *job, const char *address)
{
    for (int32_t i = 0; i < job->settings->member_count; i++) {
        if (strcasecmp(job->settings->members[i], address) == 0) {
            return job->settings->members[i];
        }
    }
    return NULL;
}

struct words words_of_line(struct arena *arena, const char *line)
{
    const size_t length = strcspn(line, "\n");
    struct words words = {0};
    if (length > LONGEST_LINE) {
        return words;
    }
    char *rest = spelling_fold(arena, arena_substring(arena, line, length));
    while (rest != NULL && words.count < MOST_WORDS) {
        char *const word = strsep(&rest, MARKS);
        for (size_t end = strlen(word); end > 0 && strchr(".:-", word[end - 1]);
             end--) {
            word[end - 1] = '\0';
        }
        /* Some clients write an address as "a@b <mailto:a@b>". */
        if (*word != '\0' && !string_starts_with(word, "mailto:")) {
            *ARENA_PUSH(arena, words.items, words.count) = word;
        }
    }
    return words;
}

static void answer(struct job *job, const char *member, const struct mail *mail,
                   struct news news)
{
    news.purpose = FOR_MEMBER;
    news.answers = mail->message_id;
    notify_address(job, member, NULL, &news);
}

void members_send_help(struct job *job, const char *member, const struct mail *mail)
{
    answer(job, member, mail,
           (struct news){.topic = SAY(&job->voice, "desk.topic.help"),
                         .text = SAY(&job->voice, "desk.help-member"),
                         .more = help_for_members(&job->voice)});
}

static void send_scenarios(struct job *job, const char *member, const struct mail *mail)
{
    const struct voice *const voice = &job->voice;
    struct document *const list = document_new(job->arena);
    for (const char *const *name = library_shipped_names(job->arena); *name; name++) {
        const struct scenario *const scenario =
            challenge_scenario(job->arena, *name, &(struct sources){0});
        if (scenario != NULL) {
            document_item(list, SAY(voice, "desk.scenario", "name", *name, "title",
                                    scenario->title, "first", scenario->sides[0].name,
                                    "second", scenario->sides[1].name, "turns",
                                    say_number(voice, scenario->turns_each)));
        }
    }
    answer(job, member, mail,
           (struct news){.topic = SAY(voice, "desk.topic.scenarios"),
                         .text = SAY(voice, "desk.scenarios"),
                         .more = list});
}

static const char *game_line(const struct sitting *sitting, int32_t seat)
{
    return SAY(&sitting->job->voice, "desk.game", "game", sitting->game.name, "title",
               sitting->game.title, "seat", sitting->seats.items[seat].name, "standing",
               notice_standing(sitting, seat));
}

static void send_games(struct job *job, const char *member, const struct mail *mail)
{
    const struct game_ids games = games_of_player(job->store, job->arena, member);
    struct document *const list = document_new(job->arena);
    for (int32_t i = games.count - 1; i >= 0; i--) {
        const struct sitting *const sitting = sitting_open(job, games.items[i]);
        for (int32_t seat = 0; sitting != NULL && seat < sitting->seats.count; seat++) {
            if (strcasecmp(sitting->seats.items[seat].address, member) == 0) {
                document_item(list, game_line(sitting, seat));
            }
        }
    }
    answer(job, member, mail,
           (struct news){.topic = SAY(&job->voice, "desk.topic.games"),
                         .text = SAY(&job->voice, games.count > 0 ? "desk.games"
                                                                  : "desk.games.none"),
                         .more = list});
}

static bool answer_line(struct job *job, const char *member, const struct mail *mail,
                        const char *line)
{
    static const struct {
        const char *word;
        void (*send)(struct job *job, const char *member, const struct mail *mail);
    } requests[] = {{"help", members_send_help},
                    {"scenarios", send_scenarios},
                    {"games", send_games}};
    const struct words words = words_of_line(job->arena, line);
    if (words.count > 0 && string_equals(words.items[0], "challenge")) {
        challenge_make(job, member, words, mail);
        return true;
    }
    for (size_t i = 0; words.count == 1 && i < COUNT_OF(requests); i++) {
        if (string_equals(words.items[0], requests[i].word)) {
            if (unvouched_may_answer(job, member, requests[i].word)) {
                requests[i].send(job, member, mail);
            }
            return true;
        }
    }
    return false;
}

bool members_answer(struct job *job, const char *member, const struct mail *mail)
{
    bool asked = false;
    const char *line = mail->own_text;
    for (int count = 0; count < MOST_LINES && *line != '\0'; count++) {
        asked = answer_line(job, member, mail, line) || asked;
        line += strcspn(line, "\n");
        line += strspn(line, "\n");
    }
    return asked || answer_line(job, member, mail, mail->subject);
}
