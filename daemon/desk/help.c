#include "daemon/desk/help.h"

#include "daemon/desk/notices.h"

/* `topics` is closed by NULL. */
static void add_topics(const struct voice *voice, struct document *document,
                       const char *heading, const char *const *topics)
{
    document_add(document, BLOCK_HEADING, heading);
    document_table(document,
                   CELLS(SAY(voice, "desk.help-line"), SAY(voice, "desk.help-effect")));
    for (; *topics != NULL; topics++) {
        const char *const key = string_format(voice->arena, "desk.help.%s", *topics);
        document_row(document,
                     CELLS(SAY(voice, string_format(voice->arena, "%s.line", key)),
                           SAY(voice, key)));
    }
}

struct document *help_for_orders(const struct voice *voice)
{
    struct document *const document = document_new(voice->arena);
    add_topics(voice, document, SAY(voice, "desk.help-units"),
               CELLS("move", "run", "force-march", "dig-in", "hold", "rally", "fire",
                     "hold-fire", "assault", "charge", "enter", "mount", "when",
                     "odds"));
    return document;
}

void help_send(struct sitting *sitting, int32_t seat, const char *answers)
{
    const struct voice *const voice = &sitting->job->voice;
    const uint32_t side = sitting_side(sitting, sitting->seats.items[seat].side);
    struct document *const more = help_for_orders(voice);
    add_topics(voice, more, SAY(voice, "desk.help-game"),
               CELLS("ready", "cancel", "status", "resend", "say", "away", "time-zone",
                     "resign"));
    if (side != seat_bit(seat)) {
        add_topics(voice, more, SAY(voice, "desk.help-team"),
                   CELLS("tell", "delegate", "take-back"));
    }
    notify_seat(sitting, seat,
                &(struct news){.topic = SAY(voice, "desk.topic.help"),
                               .text = SAY(voice, "desk.help-player"),
                               .more = more,
                               .answers = answers});
}

struct document *help_for_members(const struct voice *voice)
{
    struct document *const document = document_new(voice->arena);
    add_topics(voice, document, SAY(voice, "desk.help-club"),
               CELLS("scenarios", "games", "challenge", "solo"));
    return document;
}
