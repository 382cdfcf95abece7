/* What the live table, the order pad and the replay are built from. Private to this
 * folder. The typedefs in templates/pages/ describe the JSON. */
#ifndef DAEMON_REPORT_PAGES_PAGE_H
#define DAEMON_REPORT_PAGES_PAGE_H

#include "daemon/report/json/json.h"
#include "daemon/report/map/scene.h"
#include "daemon/report/pages/verbs.h"
#include "rules/advice/reach.h"

struct page {
    const char *file; /* in templates/pages/ */
    const char *title;
    json_t *data;       /* taken; may be NULL */
    const char *ledger; /* JSON text, or NULL */
};

/* Fills each {{slot}} of the file: title, data, ledger, `say` and a sentence's key,
 * `words` and a list of the sentences' families, or the name of a file beside it. */
const char *page_written(const struct wording *wording, const struct page *page);

/* Where the table lies in the picture, its scale, and the sides' colours. */
json_t *geometry_json(const struct board *board, const struct scene *scene);

json_t *picture_json(const struct wording *wording, const struct board *board,
                     const struct scene *scene);

json_t *prose_json(const struct document *document);

/* Orders for the default works that the reader's own would otherwise do away with. */
struct order_list spare_works(struct arena *arena, const struct view *view,
                              struct order_list pending);
struct order_list orders_joined(struct arena *arena, struct order_list first,
                                struct order_list second);

/* One line of a turn's story. */
json_t *happening_json(const struct wording *wording, const struct view *view,
                       const struct event *event);

/* Squares of the table, as the lengths of runs that are false and true in turn. */
json_t *sight_map_json(const struct board *board, const struct sight_map *map);
json_t *survey_json(const struct board *board, const struct place_grid *survey);

/* "u3", "m2", "o1", "t4" or "side". */
const char *subject_id(struct arena *arena, struct ref ref);

/* Whether the view has a subject of that id, which may be any text. */
bool subject_named(const struct board *board, const char *id, struct ref *ref);

/* Sets `at`, `stands` and `outline`, as far as it has them on that board. */
void subject_add_place(const struct board *board, struct ref ref, json_t *subject);

/* What the pad and the live table both show of a turn in hand: `geometry`, `picture`,
 * `game`, `seat`, `turn`, `toMove`, `standing`, `draft`, `sent`, `verbs`, `subjects`
 * and `decisions`. */
json_t *turn_in_hand_json(const struct wording *wording, const struct view *view,
                          const struct report_facts *facts, const struct offers *offers,
                          bool has_legend);

json_t *subjects_json(const struct wording *wording, const struct view *view,
                      const struct report_facts *facts, const struct offers *offers);

/* Gives the pad's `data` its `edges` and `grounds`, and each subject that can be placed
 * the numbers of its own. */
void pad_add_grounds(struct arena *arena, const struct view *view,
                     const struct offers *offers, json_t *data);

/* The live table's answer about one subject: what it may do beside `pending`, where,
 * and to whom. `verb` may be NULL. */
json_t *prospect_json(const struct wording *wording, const struct view *view,
                      const struct report_facts *facts, struct ref subject,
                      const struct pad_verb *verb);

#endif
