#include "daemon/report/json/json.h"

#include "daemon/report/sections/choices.h"
#include "parser/stored/canonical.h"
#include "rules/missions/victory.h"
#include "rules/set_up/forces.h"

enum { JSON_REPORT_FORMAT = 1 };

static json_t *score_json(const struct view *view)
{
    const struct board *board = &view->game.board;
    json_t *score = json_object();
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        json_object_set_new(score, board->scenario->sides[side].name,
                            view_is_blind(view) ? json_null()
                                                : json_integer(board->score[side]));
    }
    return score;
}

static json_t *victory_json(const struct board *board)
{
    const struct mission_terms *terms = &board->scenario->terms;
    json_t *victory = json_object();
    member_set(victory, "scoring",
               json_string(terms->scores_each_turn ? "each-turn" : "at-end"));
    member_set(victory, "break_point",
               terms->break_point > 0 ? json_integer(terms->break_point) : json_null());
    return victory;
}

static void add_side_terms(struct arena *arena, const struct view *view, int32_t side,
                           json_t *object)
{
    const struct board *board = &view->game.board;
    json_t *deciders = json_array();
    for (int32_t i = 0; i < board->objective_count; i++) {
        if (board->scenario->objectives[i].sudden_death[side]) {
            json_array_append_new(deciders,
                                  words_json(arena, board->objectives[i].name));
        }
    }
    const int32_t limit = side_break_point(board, side);
    member_set(object, "points_lost",
               view_withholds(view, side)
                   ? json_null()
                   : json_integer(side_points_lost(board, side)));
    member_set(object, "breaks_at", limit > 0 ? json_integer(limit) : json_null());
    member_set(object, "sudden_death", deciders);
}

static json_t *sides_json(struct arena *arena, const struct view *view)
{
    const struct board *board = &view->game.board;
    json_t *sides = json_array();
    for (int32_t i = 0; i < SIDE_COUNT; i++) {
        const struct side *side = &board->scenario->sides[i];
        const enum compass edge = board->edges[i];
        json_t *seats = json_array();
        for (int32_t j = 0; j < side->seat_count; j++) {
            json_array_append_new(seats, seat_json(arena, board, side->first_seat + j));
        }
        json_t *object = json_object();
        member_set(object, "name", side_json(arena, board, i));
        member_set(object, "edge",
                   words_json(arena, edge == COMPASS_NONE ? NULL : compass_name(edge)));
        member_set(object, "seats", seats);
        member_set(object, "turns_taken", json_integer(board->turns_taken[i]));
        add_side_terms(arena, view, i, object);
        json_array_append_new(sides, object);
    }
    return sides;
}

static json_t *rolls_json(struct arena *arena, const struct view *view)
{
    json_t *rolls = json_array();
    for (int32_t i = 0; i < view->rolls.count; i++) {
        const struct roll *roll = &view->rolls.items[i];
        json_t *object = json_object();
        member_set(object, "n", roll_number_json(roll));
        member_set(object, "sides", json_integer(roll->sides));
        member_set(object, "value", json_integer(roll->value));
        member_set(object, "for", json_string(purpose_name(roll->purpose)));
        member_set(object, "unit", name_json(arena, &view->game.board, roll->unit));
        if (roll->hope == HOPE_AT_LEAST || roll->hope == HOPE_AT_MOST) {
            member_set(object, roll->hope == HOPE_AT_LEAST ? "at_least" : "at_most",
                       json_integer(roll->need));
        }
        json_array_append_new(rolls, object);
    }
    return rolls;
}

static json_t *decisions_json(const struct wording *wording, const struct view *view)
{
    struct arena *arena = wording->arena;
    const struct decision_list due = decisions_due(arena, view);
    json_t *decisions = json_array();
    for (int32_t i = 0; i < due.count; i++) {
        const struct decision *decision = &due.items[i];
        const struct choice choice = choice_of(wording, &view->game.board, decision);
        json_t *object = json_object();
        member_set(object, "kind", json_string(decision_name(decision->kind)));
        member_set(object, "subject",
                   name_json(arena, &view->game.board, decision->subject));
        member_set(object, "text", words_json(arena, choice.question));
        member_set(object, "line", words_json(arena, choice.line));
        member_set(object, "default", words_json(arena, choice.fallback));
        member_set(object, "line_is_default", json_boolean(decision->is_default));
        json_array_append_new(decisions, object);
    }
    return decisions;
}

json_t *pending_json(struct arena *arena, const struct board *board,
                     struct order_list pending)
{
    json_t *orders = json_array();
    for (int32_t i = 0; i < pending.count; i++) {
        json_t *object = json_object();
        member_set(object, "seat", seat_json(arena, board, pending.items[i].seat));
        member_set(object, "line",
                   words_json(arena, canonical_order(arena, board->scenario,
                                                     &pending.items[i])));
        json_array_append_new(orders, object);
    }
    return orders;
}

static json_t *chat_json(struct arena *arena, const struct board *board,
                         const struct report_facts *facts)
{
    json_t *chat = json_array();
    for (int32_t i = 0; i < facts->chat_count; i++) {
        json_t *object = json_object();
        member_set(object, "seat", seat_json(arena, board, facts->chat[i].seat));
        member_set(object, "text", words_json(arena, facts->chat[i].text));
        member_set(object, "private", json_boolean(facts->chat[i].is_private));
        json_array_append_new(chat, object);
    }
    return chat;
}

static void add_standing(struct arena *arena, const struct view *view, json_t *report)
{
    static const char *const phases[] = {
        [PHASE_SET_UP] = "set-up", [PHASE_BATTLE] = "battle", [PHASE_OVER] = "over"};
    const struct board *board = &view->game.board;
    const struct scenario *scenario = board->scenario;
    member_set(report, "title", words_json(arena, scenario->title));
    member_set(report, "combat", json_string(scenario->rulebook.combat->name));
    member_set(
        report, "measure",
        json_string(scenario->measure == MEASURE_INCHES ? "inches" : "centimetres"));
    if (scenario->double_blind) {
        member_set(report, "sight", json_string("double-blind"));
    }
    member_set(report, "turn", json_integer(board->turn));
    member_set(report, "turns_each", json_integer(scenario->turns_each));
    member_set(report, "plays_to_time", json_boolean(board->mission.plays_on));
    member_set(report, "seat",
               view->seat == NONE ? json_string("public")
                                  : seat_json(arena, board, view->seat));
    member_set(report, "side", side_json(arena, board, view->side));
    member_set(report, "phase", json_string(phases[board->phase]));
    member_set(report, "to_move", side_json(arena, board, board->to_move));
    member_set(report, "over", json_boolean(board->phase == PHASE_OVER));
    member_set(report, "winner", side_json(arena, board, board->winner));
    member_set(report, "ending", words_json(arena, reason_name(board->ending)));
    member_set(report, "score", score_json(view));
    member_set(report, "victory", victory_json(board));
    member_set(report, "sides", sides_json(arena, view));
}

static void add_marks(const struct report_facts *facts, json_t *report)
{
    member_set(report, "commitment", json_string(facts->commitment.hex));
    member_set(report, "key", json_string(facts->hashes.key.hex));
    member_set(report, "seal", json_string(facts->hashes.seal.hex));
    member_set(report, "stamp", json_string(facts->hashes.stamp.hex));
    if (facts->salt != NULL) {
        member_set(report, "salt", json_string(facts->salt));
    }
    if (facts->sealed != NULL) {
        member_set(report, "next_seal", json_string(facts->sealed));
    }
    if (facts->seed != NULL) {
        member_set(report, "seed", json_string(facts->seed->hex));
    }
}

json_t *report_json(const struct wording *wording, const struct view *view,
                    const struct report_facts *facts)
{
    struct arena *arena = wording->arena;
    const struct board *board = &view->game.board;
    const struct report_facts kept = facts_for(arena, view, facts);
    json_t *report = json_object();
    member_set(report, "format", json_integer(JSON_REPORT_FORMAT));
    member_set(report, "game", words_json(arena, kept.game));
    add_standing(arena, view, report);
    member_set(report, "deadline", words_json(arena, kept.deadline));
    table_json(arena, view, seats_commanded(view, &kept), report);
    member_set(report, "events", events_json(wording, view));
    member_set(report, "rolls", rolls_json(arena, view));
    member_set(report, "decisions", decisions_json(wording, view));
    member_set(report, "pending", pending_json(arena, board, kept.pending));
    member_set(report, "chat", chat_json(arena, board, &kept));
    add_marks(&kept, report);
    return report;
}
