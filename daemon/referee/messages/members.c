#include "daemon/referee/messages/members.h"

#include <string.h>
#include <strings.h>

#include "daemon/config/library.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/messages/challenge.h"
#include "daemon/referee/messages/spectators.h"
#include "daemon/referee/messages/unvouched.h"
#include "daemon/referee/core/help.h"
#include "parser/text/spelling.h"

#define PUNCTUATION " \t<>()[]\"',;!?*`"

enum { MOST_WORDS = 8, LONGEST_LINE = 512, MOST_LINES = 50 };

const char *member_named(const struct transaction *transaction, const char *address)
{
    for (int32_t i = 0; i < transaction->settings->member_count; i++) {
        if (strcasecmp(transaction->settings->members[i], address) == 0) {
            return transaction->settings->members[i];
        }
    }
    return NULL;
}

struct member_request words_of_line(struct arena *arena, const char *line)
{
    const size_t length = strcspn(line, "\n");
    struct member_request words = {0};
    if (length > LONGEST_LINE) {
        return words;
    }
    char *rest = spelling_fold(arena, arena_substring(arena, line, length));
    while (rest != NULL && words.count < MOST_WORDS) {
        char *const word = strsep(&rest, PUNCTUATION);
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

static void answer(struct transaction *transaction, const char *member,
                   const struct message *message, struct news news)
{
    news.purpose = FOR_MEMBER;
    news.answers = message->id;
    notify_address(transaction, member, NULL, &news);
}

void members_send_help(struct transaction *transaction, const char *member,
                       const struct message *message)
{
    answer(transaction, member, message,
           (struct news){.topic = SAY(&transaction->wording, "desk.topic.help"),
                         .text = SAY(&transaction->wording, "desk.help-member"),
                         .more = help_for_members(&transaction->wording)});
}

static void send_scenarios(struct transaction *transaction, const char *member,
                           const struct message *message)
{
    const struct wording *const wording = &transaction->wording;
    struct document *const list = document_new(transaction->arena);
    for (const char *const *name = library_shipped_names(transaction->arena); *name;
         name++) {
        const struct scenario *const scenario =
            challenge_scenario(transaction->arena, *name, &(struct sources){0});
        if (scenario != NULL) {
            document_item(list, SAY(wording, "desk.scenario", "name", *name, "title",
                                    scenario->title, "first", scenario->sides[0].name,
                                    "second", scenario->sides[1].name, "turns",
                                    say_number(wording, scenario->turns_each)));
        }
    }
    answer(transaction, member, message,
           (struct news){.topic = SAY(wording, "desk.topic.scenarios"),
                         .text = SAY(wording, "desk.scenarios"),
                         .more = list});
}

static const char *game_line(const struct loaded_game *loaded, int32_t seat)
{
    return SAY(&loaded->transaction->wording, "desk.game", "game", loaded->game.name,
               "title", loaded->game.title, "seat", loaded->seats.items[seat].name,
               "standing", notice_standing(loaded, seat));
}

static void send_games(struct transaction *transaction, const char *member,
                       const struct message *message)
{
    const struct game_ids games =
        games_of_player(transaction->store, transaction->arena, member);
    struct document *const list = document_new(transaction->arena);
    for (int32_t i = games.count - 1; i >= 0; i--) {
        const struct loaded_game *const loaded =
            loaded_game_open(transaction, games.items[i]);
        for (int32_t seat = 0; loaded != NULL && seat < loaded->seats.count; seat++) {
            if (strcasecmp(loaded->seats.items[seat].address, member) == 0) {
                document_item(list, game_line(loaded, seat));
            }
        }
    }
    answer(
        transaction, member, message,
        (struct news){.topic = SAY(&transaction->wording, "desk.topic.games"),
                      .text = SAY(&transaction->wording,
                                  games.count > 0 ? "desk.games" : "desk.games.none"),
                      .more = list});
}

/* "VERB" or "VERB GAME", with `game` NULL for the first. */
static bool is_about_game(struct member_request words, const char *verb,
                          const char **game)
{
    *game = words.count == 2 ? words.items[1] : NULL;
    return (words.count == 1 || words.count == 2) &&
           string_equals(words.items[0], verb);
}

static bool answer_unwatch(struct transaction *transaction, const char *address,
                           const struct message *message, const char *line)
{
    const char *game = NULL;
    const bool asked =
        is_about_game(words_of_line(transaction->arena, line), "unwatch", &game);
    if (asked) {
        spectator_unwatch(transaction, address, game, message);
    }
    return asked;
}

static bool answer_line(struct transaction *transaction, const char *member,
                        const struct message *message, const char *line)
{
    static const struct {
        const char *word;
        void (*send)(struct transaction *transaction, const char *member,
                     const struct message *message);
    } requests[] = {{"help", members_send_help},
                    {"scenarios", send_scenarios},
                    {"games", send_games}};
    const struct member_request words = words_of_line(transaction->arena, line);
    if (words.count > 0 && string_equals(words.items[0], "challenge")) {
        challenge_make(transaction, member, words, message);
        return true;
    }
    const char *game = NULL;
    if (is_about_game(words, "watch", &game)) {
        spectator_watch(transaction, member, game, message);
        return true;
    }
    for (size_t i = 0; words.count == 1 && i < COUNT_OF(requests); i++) {
        if (string_equals(words.items[0], requests[i].word)) {
            if (unvouched_may_answer(transaction, member, requests[i].word)) {
                requests[i].send(transaction, member, message);
            }
            return true;
        }
    }
    return answer_unwatch(transaction, member, message, line);
}

typedef bool line_reader(struct transaction *transaction, const char *address,
                         const struct message *message, const char *line);

static bool answer_lines(struct transaction *transaction, const char *address,
                         const struct message *message, line_reader *read)
{
    bool asked = false;
    const char *line = message->text;
    for (int count = 0; count < MOST_LINES && *line != '\0'; count++) {
        asked = read(transaction, address, message, line) || asked;
        line += strcspn(line, "\n");
        line += strspn(line, "\n");
    }
    return asked || read(transaction, address, message, message->subject);
}

bool members_answer(struct transaction *transaction, const char *member,
                    const struct message *message)
{
    return answer_lines(transaction, member, message, answer_line);
}

bool members_answer_guest(struct transaction *transaction,
                          const struct message *message)
{
    const struct watcher_rows watched =
        watchers_as_person(transaction->store, transaction->arena, message->from);
    return watched.count > 0 &&
           answer_lines(transaction, watched.items[0].address, message, answer_unwatch);
}
