#include "daemon/referee/messages/army_lists.h"

#include <glib.h>

#include "daemon/config/library.h"
#include "daemon/os/duration.h"
#include "daemon/store/people.h"
#include "parser/text/army_text.h"
#include "parser/text/remarks.h"
#include "parser/text/scan.h"
#include "rules/model/price.h"

enum { MOST_FAULTS_SHOWN = 20 };

static void add_list(struct arena *arena, struct sent_lists *lists, const char *name,
                     const char *text)
{
    *ARENA_PUSH(arena, lists->items, lists->count) = (struct source){name, text};
}

struct sent_lists army_lists_take(const struct wording *wording,
                                  struct message *message)
{
    struct arena *const arena = wording->arena;
    struct sent_lists lists = {0};
    for (int32_t i = 0; i < message->list_count; i++) {
        /* A fault's file name ends at a colon. */
        char *const name =
            arena_string(arena, receipt_excerpt(arena, message->list_names[i]));
        add_list(arena, &lists, g_strdelimit(name, ":", '-'), message->list_texts[i]);
    }
    struct text rest = text_new(arena);
    const char *at = message->text;
    for (struct bytes list = army_text_find(at);
         list.length > 0 && lists.count <= LIMIT_SEATS; list = army_text_find(at)) {
        text_add_bytes(&rest, at, (size_t)(list.data - at));
        add_list(arena, &lists, SAY(wording, "members.list.pasted"),
                 arena_substring(arena, list.data, list.length));
        at = list.data + list.length;
    }
    text_add(&rest, at);
    message->text = rest.data;
    return lists;
}

static int32_t points_of(const struct scenario *scenario, int32_t seat)
{
    int32_t points = 0;
    for (int32_t i = 0; i < scenario->unit_count; i++) {
        const struct unit_profile *const unit = &scenario->units[i];
        points += unit->seat == seat ? profile_points(scenario, unit) : 0;
    }
    return points;
}

/* No host looks a list over, so where the scenario sets no limit, it may be worth as
 * much as the units that it replaces. 0 for no limit. */
static int32_t limit_of(struct list_check check, int32_t seat)
{
    const struct scenario *const scenario = check.item->scenario;
    return scenario->terms.points > 0 || check.is_solo ? scenario->terms.points
                                                       : points_of(scenario, seat);
}

static struct sources with_army(struct list_check check, struct army *army)
{
    struct sources sources = check.item->sources;
    sources.armies = army;
    sources.army_count = 1;
    return sources;
}

static const char *line_of(struct arena *arena, const char *text, int32_t number)
{
    struct bytes rest = string_bytes(text);
    struct bytes line = {"", 0};
    for (; number > 0; number--) {
        line = take_line(&rest);
    }
    return receipt_excerpt(arena, trimmed(arena, line.data, line.length));
}

static void check_list(const struct wording *wording, struct list_check check,
                       int32_t seat, struct army *army, struct document *found)
{
    struct arena *const arena = wording->arena;
    const char *const name = army->list.name;
    if (strlen(army->list.text) > LIMIT_ARMY_BYTES) {
        document_item(found, SAY(wording, "members.list.too-long", "file", name, "size",
                                 say_number(wording, LIMIT_ARMY_BYTES / 1024)));
        return;
    }
    const struct sources sources = with_army(check, army);
    struct fault_list *const faults = fault_list_new(arena);
    const struct scenario *const scenario = library_check_all(arena, &sources, faults);
    for (int32_t i = 0; i < faults->count && i < MOST_FAULTS_SHOWN; i++) {
        const struct listed_fault *const fault = &faults->items[i];
        const char *const line = string_equals(fault->file, name)
                                     ? line_of(arena, army->list.text, fault->line)
                                     : "";
        const char *const cause = *fault->cause != '\0' ? fault->cause : fault->message;
        document_item(found,
                      SAY(wording,
                          *line != '\0' ? "members.list.fault" : "members.list.misfit",
                          "file", name, "number", say_number(wording, fault->line),
                          "line", line, "cause", cause + strspn(cause, ": ")));
    }
    const int32_t limit = limit_of(check, seat);
    if (scenario != NULL && limit > 0 && points_of(scenario, seat) > limit) {
        document_item(found,
                      SAY(wording, "members.list.too-dear", "file", name, "points",
                          say_number(wording, points_of(scenario, seat)), "limit",
                          say_number(wording, limit)));
    }
}

/* The seat among `vacant` that the file's name holds, as "red2.ini" does; or NONE. */
static int32_t seat_named_by(struct arena *arena, const struct scenario *scenario,
                             uint32_t vacant, const char *file)
{
    const struct remarks name =
        remarks_read(arena, g_strdelimit(arena_string(arena, file), "._-", ' '));
    for (int32_t seat = 0; name.count > 0 && seat < scenario->seat_count; seat++) {
        if (seats_include(vacant, seat) &&
            remark_has(name.items, remark_phrase(arena, scenario->seats[seat].name))) {
            return seat;
        }
    }
    return NONE;
}

struct document *army_lists_check(const struct wording *wording,
                                  struct list_check check, struct sent_lists lists,
                                  struct armies *armies)
{
    struct arena *const arena = wording->arena;
    const struct scenario *const scenario = check.item->scenario;
    struct document *const found = document_new(arena);
    uint32_t vacant = 0;
    for (int32_t seat = 0; seat < scenario->seat_count; seat++) {
        vacant |= scenario->seats[seat].side == check.side ? seat_bit(seat) : 0;
    }
    if (lists.count > __builtin_popcount(vacant)) {
        document_item(found, SAY(wording, "members.list.too-many", "count",
                                 say_number(wording, __builtin_popcount(vacant))));
        return found;
    }
    int32_t seats[LIMIT_SEATS];
    for (int32_t i = 0; i < lists.count; i++) {
        seats[i] = seat_named_by(arena, scenario, vacant, lists.items[i].name);
        vacant &= seats[i] != NONE ? ~seat_bit(seats[i]) : vacant;
    }
    *armies =
        (struct armies){ARENA_ARRAY(arena, struct army, lists.count), lists.count};
    for (int32_t i = 0; i < lists.count; i++) {
        const int32_t seat = seats[i] != NONE ? seats[i] : __builtin_ctz(vacant);
        vacant &= ~seat_bit(seat);
        armies->items[i] = (struct army){scenario->seats[seat].name, lists.items[i]};
        check_list(wording, check, seat, &armies->items[i], found);
    }
    return found->block_count > 0 ? found : NULL;
}

const char *army_lists_missed(struct transaction *transaction, const char *address,
                              const struct message *message, struct sent_lists lists)
{
    struct arena *const arena = transaction->arena;
    const struct unread *const unread = &message->unread;
    if (lists.count > 0) {
        return NULL;
    }
    /* The last two are how forums link to an upload, which the referee does not fetch.
     */
    const bool is_promised =
        unread->lacks_end ||
        has_any(lower_all(arena, message->text),
                CELLS("list attached", "army attached", "list is attached",
                      "attached is", "attached my", "attach my", "is my list",
                      "is my army", "'s my list", "'s my army", "upload://",
                      "/uploads/"));
    const char *const file =
        unread->file_count > 0 ? receipt_excerpt(arena, unread->files[0]) : "";
    if ((*file == '\0' && !is_promised) ||
        !people_claim_answer(transaction->store, address,
                             string_format(arena, "list %s", file), transaction->now,
                             DAY)) {
        return NULL;
    }
    return *file != '\0'
               ? SAY(&transaction->wording, "members.list.unread", "file", file)
               : SAY(&transaction->wording, "members.list.missing");
}

static const char *describe_own(const struct wording *wording, struct list_check check,
                                int32_t seat, struct army *army)
{
    const struct sources sources = with_army(check, army);
    struct fault unused;
    const struct scenario *const scenario =
        scenario_read(wording->arena, &sources, &unused);
    const char **names = NULL;
    int32_t count = 0;
    for (int32_t i = 0; scenario != NULL && i < scenario->unit_count; i++) {
        const struct unit_profile *const unit = &scenario->units[i];
        if (unit->seat == seat) {
            *ARENA_PUSH(wording->arena, names, count) = profile_listed_name(unit);
        }
    }
    return SAY(wording, "members.list.kept", "seat", army->seat, "file",
               army->list.name, "units", say_list(wording, names, count), "points",
               say_number(wording, scenario != NULL ? points_of(scenario, seat) : 0));
}

void army_lists_describe(const struct wording *wording, struct list_check check,
                         struct armies armies, struct document *document)
{
    const struct scenario *const scenario = check.item->scenario;
    for (int32_t seat = 0; seat < scenario->seat_count; seat++) {
        const char *const name = scenario->seats[seat].name;
        const int32_t limit = limit_of(check, seat);
        int32_t own = 0;
        while (own < armies.count && !string_equals(armies.items[own].seat, name)) {
            own++;
        }
        if (own < armies.count) {
            document_item(document,
                          describe_own(wording, check, seat, &armies.items[own]));
        } else if (scenario->seats[seat].side == check.side) {
            document_item(document,
                          SAY(wording,
                              limit > 0 ? "members.list.usual" : "members.list.free",
                              "seat", name, "limit", say_number(wording, limit)));
        }
    }
}
