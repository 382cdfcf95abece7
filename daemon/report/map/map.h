/* The table as a PNG picture, from a view alone. The same view gives the same bytes. */
#ifndef DAEMON_REPORT_MAP_MAP_H
#define DAEMON_REPORT_MAP_MAP_H

#include "daemon/wording/templates.h"
#include "rules/advice/targets.h"

/* These give no bytes, and log the cause, if the picture cannot be made. */

/* The whole table, with the view's turn as arrows. */
struct bytes map_png(const struct wording *wording, const struct view *view);

/* The same with fewer pixels, or no bytes if one so small could not be read. */
struct bytes map_png_within(const struct wording *wording, const struct view *view,
                            size_t most_bytes);

/* The same, where the view has been given the events of every turn from `first`. */
struct bytes map_of_turns_png(const struct wording *wording, const struct view *view,
                              int32_t first);

/* A smaller picture of what a side's pending orders will do. */
struct bytes map_of_orders_png(const struct wording *wording, const struct view *view,
                               struct order_list orders);

/* One of that size, of what a unit sees. */
struct bytes map_of_lookout_png(const struct wording *wording, const struct view *view,
                                const struct lookout *lookout);

/* Whether any of the orders would show on that picture. */
bool map_shows_orders(struct order_list orders);

#endif
