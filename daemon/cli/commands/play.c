/* A game against the built-in opponent, in a terminal. Nothing is stored. */
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "daemon/bot/simulated_game.h"
#include "daemon/cli/table_options.h"
#include "daemon/referee/core/help.h"
#include "daemon/referee/play/looking.h"
#include "daemon/referee/play/pending.h"
#include "daemon/referee/play/questions.h"
#include "daemon/referee/play/requests.h"
#include "daemon/report/sections/story.h"
#include "daemon/web/solo.h"
#include "daemon/wording/writers.h"
#include "parser/stored/canonical.h"
#include "parser/text/decode.h"

struct session {
    struct match *match;
    int32_t side;              /* the player's, with all its seats; NONE to ask */
    struct wording wording;    /* its arena lasts for one line */
    struct arena *turn_arena;  /* and this for one turn */
    struct order_list pending; /* in the turn's arena */
    struct questions open;     /* likewise */
    bool left;
};

/* By its own name or a seat's, whatever the case. NONE if there is none. */
static int32_t side_named(struct arena *arena, const struct scenario *scenario,
                          const char *name)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        if (strcasecmp(name, scenario->sides[side].name) == 0) {
            return side;
        }
    }
    const int32_t seat = scenario_seat_named(arena, scenario, name);
    return seat == NONE ? NONE : scenario->seats[seat].side;
}

static void renew(struct arena **arena)
{
    arena_free(*arena);
    *arena = arena_new();
}

static void show(const struct session *session, const struct document *document)
{
    printf("\n%s\n", write_text(session->wording.arena, document));
}

static void show_sentence(const struct session *session, const char *sentence)
{
    struct document *document = document_new(session->wording.arena);
    document_add(document, BLOCK_PARAGRAPH, sentence);
    fputs(write_text(session->wording.arena, document), stdout);
}

/* Trimmed, and cut just past the length that the reader of orders refuses. NULL at the
 * end of the input. */
static const char *read_line(const struct session *session, const char *prompt)
{
    struct text raw = text_new(session->wording.arena);
    printf("%s ", prompt);
    int next = fflush(stdout) == 0 ? fgetc(stdin) : EOF;
    if (next == EOF) {
        fputc('\n', stdout);
        return NULL;
    }
    for (; next != EOF && next != '\n'; next = fgetc(stdin)) {
        if (raw.length <= LIMIT_ORDER_LINE_BYTES) {
            text_add_char(&raw, (char)next);
        }
    }
    char *line = decode_text(session->wording.arena, text_bytes(&raw));
    line += strspn(line, " \t");
    for (size_t end = strlen(line); end > 0 && strchr(" \t\n", line[end - 1]); end--) {
        line[end - 1] = '\0';
    }
    /* No terminal has shown what was read. */
    if (!isatty(STDIN_FILENO)) {
        printf("%s\n", line);
    }
    return line;
}

static bool is_leaving(const char *line)
{
    return line == NULL || strcasecmp(line, "quit") == 0 ||
           strcasecmp(line, "exit") == 0;
}

static void ask_side(struct session *session)
{
    const struct scenario *scenario = session->match->scenario;
    const char *first = scenario->sides[0].name;
    const char *second = scenario->sides[1].name;
    show_sentence(session, scenario->title);
    show_sentence(session, SAY(&session->wording, "play.choose", "first", first,
                               "second", second));
    while (session->side == NONE) {
        renew(&session->wording.arena);
        const char *line = read_line(session, ">");
        if (is_leaving(line)) {
            session->left = true;
            return;
        }
        session->side =
            *line == '\0' ? 0 : side_named(session->wording.arena, scenario, line);
        if (session->side == NONE) {
            show_sentence(session, SAY(&session->wording, "play.no-such-side", "first",
                                       first, "second", second));
        }
    }
}

static const struct side *own_side(const struct session *session)
{
    return &session->match->scenario->sides[session->side];
}

static uint32_t own_seats(const struct session *session)
{
    const struct side *side = own_side(session);
    return ((1U << (uint32_t)side->seat_count) - 1) << (uint32_t)side->first_seat;
}

static struct view view_now(const struct session *session, int32_t seat)
{
    const struct match *match = session->match;
    return match_view(session->wording.arena, match, match_board(match)->turn, seat);
}

static struct report_facts facts_now(const struct session *session)
{
    const struct wording *wording = &session->wording;
    const struct scenario *scenario = session->match->scenario;
    const char **players =
        ARENA_ARRAY(wording->arena, const char *, scenario->seat_count);
    for (int32_t seat = 0; seat < scenario->seat_count; seat++) {
        const bool own = scenario->seats[seat].side == session->side;
        players[seat] = SAY(wording, own ? "briefing.you" : "desk.bot");
    }
    return (struct report_facts){.game = SAY(wording, "play.game"),
                                 .players = players,
                                 .pending = session->pending,
                                 .delegated = own_seats(session) &
                                              ~seat_bit(own_side(session)->first_seat),
                                 .on_screen = true};
}

static void show_report(const struct session *session)
{
    const struct view view = view_now(session, own_side(session)->first_seat);
    const struct report_facts facts = facts_now(session);
    show(session,
         report_document(&session->wording, &view, &facts, (struct enclosures){0}));
}

/* For a turn that another follows at once, and whose map would be stale. */
static void show_story(const struct session *session)
{
    const struct wording *wording = &session->wording;
    const struct view view = view_now(session, own_side(session)->first_seat);
    struct document *document = document_new(wording->arena);
    document_add(document, BLOCK_HEADING,
                 SAY(wording, "story.heading", "turn",
                     say_number(wording, view.game.board.turn)));
    story_tell(wording, &view, document);
    show(session, document);
}

static void show_help(const struct session *session)
{
    static const char *const TOPICS[] = {"ready", "cancel", "status",
                                         "map",   "resign", "quit"};
    const struct wording *wording = &session->wording;
    struct document *document = help_for_orders(wording, session->match->scenario);
    for (size_t i = 0; i < COUNT_OF(TOPICS); i++) {
        const char *key = string_format(wording->arena, "play.help.%s", TOPICS[i]);
        document_row(document,
                     CELLS(SAY(wording, string_format(wording->arena, "%s.line", key)),
                           SAY(wording, key)));
    }
    show(session, document);
}

static bool play_turn(struct session *session, struct turn_orders orders,
                      struct fault *fault)
{
    struct match *match = session->match;
    if (!match_play(match,
                    canonical_write(session->wording.arena, match->scenario, &orders),
                    fault)) {
        return false;
    }
    session->pending = (struct order_list){0};
    session->open = (struct questions){0};
    renew(&session->turn_arena);
    if (match_board(match)->to_move == other_side(session->side)) {
        show_story(session);
    } else {
        show_report(session);
    }
    return true;
}

static bool let_opponent_play(struct session *session, struct fault *fault)
{
    const struct match *match = session->match;
    const int32_t side = other_side(session->side);
    const struct view view = view_now(session, match->scenario->sides[side].first_seat);
    const struct turn_orders orders = {
        .orders = policy_orders(session->wording.arena, &view, POLICY_BOT,
                                seed_for(&match->terms.seed, "orders", 0))};
    return play_turn(session, orders, fault);
}

/* Orders outlive their line's arena by way of their canonical text. */
static bool keep_orders(struct session *session, struct order_list orders,
                        struct fault *fault)
{
    const struct scenario *scenario = session->match->scenario;
    struct turn_orders kept = {.orders = orders};
    const char *text = canonical_write(session->wording.arena, scenario, &kept);
    renew(&session->turn_arena);
    if (!canonical_read(session->turn_arena, scenario, text, &kept, fault)) {
        return false;
    }
    session->pending = kept.orders;
    return true;
}

static void refuse_postal_lines(const struct wording *wording, struct receipt *receipt)
{
    static const uint32_t POSTAL =
        1U << LINE_SAY | 1U << LINE_TELL | 1U << LINE_DELEGATE | 1U << LINE_AWAY |
        1U << LINE_TIME_ZONE | 1U << LINE_ALIAS | 1U << LINE_NEW_LINK |
        1U << LINE_TAKE_BACK | 1U << LINE_ALLOW | 1U << LINE_REFUSE;
    for (int32_t i = 0; i < receipt->lines.count; i++) {
        const struct order_line *line = &receipt->lines.items[i];
        if ((POSTAL >> line->kind & 1U) != 0) {
            receipt_refuse(wording->arena, receipt, line, SAY(wording, "play.alone"));
        }
    }
}

static bool take_orders(struct session *session, const struct view *view,
                        struct order_lines lines, struct fault *fault)
{
    const struct wording *wording = &session->wording;
    const struct submission submission = {.seat = view->seat,
                                          .commands = own_seats(session)};
    struct receipt receipt = {.lines = lines};
    struct pending pending = {.orders = session->pending};
    questions_answer(wording, view, session->pending, session->open, &receipt);
    refuse_postal_lines(wording, &receipt);
    pending_apply(wording, view, &submission, &pending, &receipt);
    if (pending.ready != 0) {
        for (int32_t i = 0; i < receipt.note_count; i++) {
            show_sentence(session, receipt.notes[i]);
        }
        return play_turn(session, (struct turn_orders){.orders = pending.orders},
                         fault);
    }
    questions_vet(wording, view, pending.orders, submission.commands, &receipt);
    /* They too must outlive the turn's arena, which keeping the orders renews. */
    receipt.open =
        questions_asked(wording->arena, &(struct receipt){.open = receipt.open});
    if (!keep_orders(session, pending.orders, fault)) {
        return false;
    }
    session->open = questions_asked(session->turn_arena, &receipt);
    if (lines_include(lines, LINE_CANCEL)) {
        receipt_note(wording->arena, &receipt, SAY(wording, "play.cancelled"));
    }
    requests_answer_odds(wording, view, session->pending, &receipt);
    looking_answer(wording, view, &receipt);
    const struct report_facts facts = facts_now(session);
    show(session, receipt_document(wording, view, &facts, &receipt, NULL));
    return true;
}

static bool let_player_type(struct session *session, struct fault *fault)
{
    const struct wording *wording = &session->wording;
    const struct view view = view_now(session, own_side(session)->first_seat);
    const char *line =
        read_line(session, SAY(wording, "play.prompt", "side", own_side(session)->name,
                               "turn", say_number(wording, view.game.board.turn + 1)));
    if (is_leaving(line)) {
        session->left = true;
        return true;
    }
    const struct order_lines lines =
        orders_read_after(wording->arena, &view, session->pending, line);
    if (strcasecmp(line, "map") == 0 || lines_include(lines, LINE_RESEND)) {
        show_report(session);
    } else if (string_equals(line, "?") || lines_include(lines, LINE_HELP)) {
        show_help(session);
    } else if (lines_include(lines, LINE_RESIGN) ||
               lines_include(lines, LINE_RESIGN_CONFIRMED)) {
        return play_turn(session, (struct turn_orders){.resigned = own_seats(session)},
                         fault);
    } else if (lines.count > 0) {
        return take_orders(session, &view, lines, fault);
    }
    return true;
}

static bool play_out(struct session *session, struct fault *fault)
{
    const struct match *match = session->match;
    show_report(session);
    while (!session->left && match_board(match)->phase != PHASE_OVER) {
        renew(&session->wording.arena);
        const bool is_own = match_board(match)->to_move == session->side;
        if (!(is_own ? let_player_type(session, fault)
                     : let_opponent_play(session, fault))) {
            return false;
        }
    }
    if (session->left) {
        show_sentence(session, SAY(&session->wording, "play.left"));
    }
    printf("%s\n", SAY(&session->wording, "play.seed", "seed", match->terms.seed.hex));
    return true;
}

static bool read_side(const struct invocation *call, const struct scenario *scenario,
                      int32_t *side, struct fault *fault)
{
    const char *name = invocation_option(call, "side");
    *side = name == NULL ? NONE : side_named(call->arena, scenario, name);
    return name == NULL || *side != NONE ||
           FAIL(fault, "--side takes %s or %s, not \"%s\"", scenario->sides[0].name,
                scenario->sides[1].name, name);
}

static int play_on_the_web(const struct invocation *call, struct match_terms *terms,
                           const struct scenario *scenario, int32_t side)
{
    const char *const written = invocation_option(call, "listen");
    struct endpoint listen;
    struct fault fault;
    if (!endpoint_read(call->arena, written != NULL ? written : "0", &listen, &fault)) {
        fault_set(&fault, "--listen: %s", fault.message);
        return command_misused(call, &fault);
    }
    terms->seed_chosen = invocation_option(call, "seed") != NULL;
    return solo_serve(call->arena, terms, scenario, side == NONE ? 0 : side, listen,
                      &fault)
               ? EXIT_DONE
               : command_refused(&fault);
}

static int run(const struct invocation *call)
{
    struct fault fault;
    struct match_terms terms = {.name = "solo"};
    struct session session = {0};
    const struct scenario *scenario = invocation_scenario(call, &terms.sources, &fault);
    if (scenario == NULL) {
        return command_refused(&fault);
    }
    if (!read_side(call, scenario, &session.side, &fault) ||
        !invocation_seed(call, &terms.seed, &fault)) {
        return command_misused(call, &fault);
    }
    if (invocation_option(call, "web") != NULL) {
        return play_on_the_web(call, &terms, scenario, session.side);
    }
    if (invocation_option(call, "listen") != NULL) {
        fault_set(&fault, "--listen needs --web");
        return command_misused(call, &fault);
    }
    session.match = match_begin(call->arena, &terms, &fault);
    const struct templates *templates =
        session.match ? templates_load(call->arena, NULL, &fault) : NULL;
    if (templates == NULL) {
        return command_refused(&fault);
    }
    session.wording = (struct wording){
        arena_new(), templates_variant(call->arena, templates, "terminal.")};
    session.turn_arena = arena_new();
    if (session.side == NONE) {
        ask_side(&session);
    }
    const bool played = session.left || play_out(&session, &fault);
    arena_free(session.wording.arena);
    arena_free(session.turn_arena);
    return played ? EXIT_DONE : command_refused(&fault);
}

const struct command command_play = {
    .name = "play",
    .group = GROUP_NO_HOME,
    .arguments = "SCENARIO",
    .summary = "play the built-in opponent, here and now",
    .description =
        "Plays a scenario (a shipped name or a file) in the terminal, "
        "against the built-in\n"
        "opponent. Type one order on each line, \"ready\" to play the turn, "
        "\"help\" for the\n"
        "orders and \"quit\" to leave. It needs no home and no mail, and "
        "saves nothing.\n"
        "With --web it prints a link, and you play the first side in a browser.\n",
    .options = {{"web", NULL, "play in a browser, not in the terminal", false},
                {"listen", "ADDRESS",
                 "where --web listens (default: a free port on loopback)", false},
                {"side", "SIDE", "the side that you play (default: it asks)", false},
                {"seed", "HEX", "meet the same dice as before", false},
                {"double-blind", NULL, "each side sees only what its troops can",
                 false},
                {"army", "SEAT=FILE", "give that seat its own army list", true}},
    .run = run,
};
