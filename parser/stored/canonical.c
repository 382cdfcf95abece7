/* Writes orders. canonical_read.c reads them back. */
#include "parser/stored/canonical.h"

#include <glib.h>

#include "parser/text/quantity.h"
#include "parser/text/text.h"
#include "parser/text/scan.h"
#include "rules/view/numbering.h"

size_t canonical_bare_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '-' ||
           (uint8_t)text[length] >= 0x80) {
        length++;
    }
    return length;
}

/* Stored orders are written by this list, so it stays as it is. */
static bool needs_quotes(const char *name)
{
    static const char *const keywords[] = {"north",    "east", "south", "west",
                                           "will",     "edge", "shift", "place",
                                           "reserves", NULL};
    return is_any(name, keywords) || name[canonical_bare_length(name)] != '\0';
}

static void write_name(struct text *text, const char *name)
{
    if (needs_quotes(name)) {
        text_addf(text, "\"%s\"", name);
    } else {
        text_add(text, name);
    }
}

/* A view's scenario lists units as its side numbers them, but the whole one does not.
 */
static void write_unit(struct text *text, const struct scenario *scenario, int32_t seat,
                       int32_t unit)
{
    const struct index_list own = scenario->sides[scenario->seats[seat].side].units;
    if (own.count > 0 && unit >= own.count) {
        text_addf(text, CONTACT_LETTER "%d", unit - own.count + 1);
    } else {
        write_name(text, scenario->units[own.count > 0 ? own.items[unit] : unit].name);
    }
}

static void write_ref(struct text *text, const struct scenario *scenario, int32_t seat,
                      struct ref ref)
{
    switch (ref.kind) {
    case REF_UNIT:
        write_unit(text, scenario, seat, ref.index);
        break;
    case REF_MARKER:
        text_addf(text, "M%d", ref.index + 1);
        break;
    case REF_TERRAIN:
        write_name(text, scenario->terrain[ref.index].name);
        break;
    case REF_OBJECTIVE:
        write_name(text, scenario->objectives[ref.index].name);
        break;
    case REF_STAND_TYPE:
        write_name(text, scenario->rulebook.types[ref.index].name);
        break;
    default:
        break;
    }
}

static int32_t items_in(const struct verb_piece *piece, const struct order *order)
{
    switch (piece->part) {
    case PART_PLACES:
        return order->places.count;
    case PART_TARGETS:
        return order->target_count;
    case PART_BY_ROAD:
        return order->by_road;
    case PART_COMPASS:
        return order->compass != COMPASS_NONE;
    case PART_NUMBER:
        return order->number > 0;
    default:
        return piece->part != PART_NONE;
    }
}

static void write_item(struct text *text, const struct scenario *scenario,
                       enum order_part part, const struct order *order, int32_t index)
{
    const int32_t unit = measure_length(scenario->measure);
    switch (part) {
    case PART_PLACES:
        length_write(text, order->places.points[index].x, unit);
        text_add_char(text, ',');
        length_write(text, order->places.points[index].y, unit);
        break;
    case PART_TARGETS:
        write_ref(text, scenario, order->seat, order->targets[index]);
        break;
    case PART_COMPASS:
        text_add(text, compass_name(order->compass));
        break;
    case PART_FORMATION:
        text_add(text, formation_words[order->formation]);
        break;
    case PART_CLASS:
        text_add(text, stand_class_words[order->class]);
        break;
    case PART_WORKS:
        text_add(text, terrain_kind_words[order->works]);
        break;
    case PART_NUMBER:
        text_addf(text, "%d", order->number);
        break;
    default:
        break;
    }
}

static void write_order(struct text *text, const struct scenario *scenario,
                        const struct order *order)
{
    const struct verb *verb = verb_of(order->kind);
    text_add(text, verb->opening);
    if (verb->subjects != 0) {
        write_ref(text, scenario, order->seat, order->subject);
    }
    text_add(text, verb->words);
    for (size_t p = 0; p < VERB_PIECES; p++) {
        const struct verb_piece *piece = &verb->pieces[p];
        const int32_t count = items_in(piece, order);
        for (int32_t i = 0; i < count && (i == 0 || piece->joiner); i++) {
            text_add(text, i == 0 ? piece->lead : piece->joiner);
            write_item(text, scenario, piece->part, order, i);
        }
        if (count > 0 && piece->tail) {
            text_add(text, piece->tail);
        }
    }
}

const char *canonical_ref(struct arena *arena, const struct scenario *scenario,
                          struct ref ref)
{
    struct text text = text_new(arena);
    write_ref(&text, scenario, 0, ref);
    return text.data;
}

const char *canonical_order(struct arena *arena, const struct scenario *scenario,
                            const struct order *order)
{
    struct text text = text_new(arena);
    write_order(&text, scenario, order);
    return text.data;
}

const char *canonical_write(struct arena *arena, const struct scenario *scenario,
                            const struct turn_orders *orders)
{
    struct text text = text_new(arena);
    for (int32_t i = 0; i < orders->orders.count; i++) {
        const struct order *order = &orders->orders.items[i];
        write_name(&text, scenario->seats[order->seat].name);
        text_add(&text, ": ");
        write_order(&text, scenario, order);
        text_add_char(&text, '\n');
    }
    for (int32_t seat = 0; seat < scenario->seat_count; seat++) {
        if (orders->resigned >> (uint32_t)seat & 1U) {
            write_name(&text, scenario->seats[seat].name);
            text_add(&text, FACT_RESIGN);
        }
    }
    text_add(&text, orders->plays_on ? FACT_PLAY_ON : "");
    text_add(&text, orders->time_up ? FACT_TIME_UP : "");
    text_add(&text, orders->ended_by_host ? FACT_ENDED : "");
    return text.data;
}

const char *canonical_length(struct arena *arena, enum measure measure, int32_t length)
{
    return length_written(arena, length, measure_length(measure));
}
