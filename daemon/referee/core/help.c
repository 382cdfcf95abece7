#include "daemon/referee/core/help.h"

#include "daemon/referee/core/notices.h"
#include "daemon/store/club/series.h"

/* `topics` is closed by NULL. */
static void add_topics(const struct wording *wording, struct document *document,
                       const char *heading, const char *const *topics)
{
    document_add(document, BLOCK_HEADING, heading);
    document_table(document, CELLS(SAY(wording, "desk.help-line"),
                                   SAY(wording, "desk.help-effect")));
    for (; *topics != NULL; topics++) {
        const char *const key = string_format(wording->arena, "desk.help.%s", *topics);
        document_row(document,
                     CELLS(SAY(wording, string_format(wording->arena, "%s.line", key)),
                           SAY(wording, key)));
    }
}

struct document *help_for_orders(const struct wording *wording,
                                 const struct scenario *scenario)
{
    struct document *const document = document_new(wording->arena);
    add_topics(wording, document, SAY(wording, "desk.help-units"),
               CELLS("move", "run", "force-march", "dig-in", "hold", "rally", "fire",
                     "hold-fire", "overwatch", "prefer", "smoke", "face", "assault",
                     "charge", "enter", "mount", "when", "odds", "see"));
    if (scenario->double_blind) {
        add_topics(wording, document, SAY(wording, "desk.help-blind"),
                   CELLS("on-contact", "shell"));
    }
    return document;
}

struct document *help_for_seat(const struct loaded_game *loaded, int32_t seat)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const uint32_t side = loaded_game_side(loaded, loaded->seats.items[seat].side);
    struct document *const more = help_for_orders(wording, loaded->match->scenario);
    add_topics(wording, more, SAY(wording, "desk.help-game"),
               CELLS("ready", "yes", "cancel", "status", "resend", "say", "away",
                     "time-zone", "address", "taking-back", "resign"));
    if (loaded->transaction->referee->config.web.url != NULL) {
        document_row(more, CELLS(SAY(wording, "desk.help.new-link.line"),
                                 SAY(wording, "desk.help.new-link")));
    }
    if (loaded->game.host_plays != NULL) {
        document_row(more, CELLS(SAY(wording, "desk.help.cut.line"),
                                 SAY(wording, "desk.help.cut")));
    }
    if (series_of_game(loaded->transaction->store, loaded->game.id) != 0) {
        document_row(more, CELLS(SAY(wording, "desk.help.standings.line"),
                                 SAY(wording, "desk.help.standings")));
    }
    if (side != seat_bit(seat)) {
        add_topics(wording, more, SAY(wording, "desk.help-team"),
                   CELLS("tell", "delegate", "take-back"));
    }
    return more;
}

void help_send(struct loaded_game *loaded, int32_t seat, const char *answers)
{
    const struct wording *const wording = &loaded->transaction->wording;
    notify_seat(loaded, seat,
                &(struct news){.topic = SAY(wording, "desk.topic.help"),
                               .text = SAY(wording, "desk.help-player"),
                               .more = help_for_seat(loaded, seat),
                               .answers = answers});
}

struct document *help_for_members(const struct wording *wording)
{
    struct document *const document = document_new(wording->arena);
    add_topics(wording, document, SAY(wording, "desk.help-club"),
               CELLS("scenarios", "games", "standings", "challenge", "terms", "solo",
                     "watch", "unwatch", "address"));
    return document;
}
