/* A report as JSON. docs/api.md lists the members. */
#ifndef DAEMON_REPORT_JSON_JSON_H
#define DAEMON_REPORT_JSON_JSON_H

#include <jansson.h>

#include "daemon/report/sections/receipt.h"

/* The caller owns each value, and frees it with json_decref or json_written. */
json_t *report_json(const struct wording *wording, const struct view *view,
                    const struct report_facts *facts);

/* As receipt_document, for a program. */
json_t *receipt_json(const struct wording *wording, const struct view *view,
                     const struct report_facts *facts, const struct receipt *receipt);

json_t *pending_json(struct arena *arena, const struct board *board,
                     struct order_list pending);

json_t *receipt_errors_json(const struct wording *wording, const struct view *view,
                            const struct receipt *receipt);

/* Each of the view's events, with its sentence and its rolls. */
json_t *events_json(const struct wording *wording, const struct view *view);

/* Sets the members that describe the table: units, markers, objectives, terrain, zones
 * and treasures. The units of `seats`, a bit for each, have their targets. */
void table_json(struct arena *arena, const struct view *view, uint32_t seats,
                json_t *report);

/* In the scenario's measure; whole numbers are integers. */
json_t *length_json(const struct board *board, int32_t length);
json_t *place_json(const struct board *board, struct point at);
json_t *path_json(const struct board *board, struct path path);

/* These give null for nothing. */
json_t *words_json(struct arena *arena, const char *words);
json_t *name_json(struct arena *arena, const struct board *board, struct ref ref);
json_t *roll_number_json(const struct roll *roll); /* null for a secret one */
json_t *side_json(struct arena *arena, const struct board *board, int32_t side);
json_t *seat_json(struct arena *arena, const struct board *board, int32_t seat);

/* Takes `value`. */
static inline void member_set(json_t *object, const char *name, json_t *value)
{
    json_object_set_new_nocheck(object, name, value);
}

/* Frees `value`, and gives its text in ASCII. `flags` are jansson's. */
const char *json_written(struct arena *arena, json_t *value, size_t flags);

#endif
