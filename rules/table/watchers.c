#include "rules/table/watchers.h"

#include "rules/model/unit.h"
#include "rules/table/screens.h"

struct branch {
    struct box box;
    bool has_flyer;
    int32_t unit;   /* of a leaf; otherwise NONE */
    int32_t second; /* child; the first follows its parent */
};

static struct branch leaf_of(const struct board *board, int32_t unit)
{
    struct branch leaf = {.box = unit_bounds(board, unit), .unit = unit};
    FOR_EACH_STAND (stand, board, unit) {
        leaf.has_flyer |= stand_is_flyer(board, stand);
    }
    return leaf;
}

static int32_t place_along(const struct branch *leaf, bool across)
{
    return across ? leaf->box.low.x + leaf->box.high.x
                  : leaf->box.low.y + leaf->box.high.y;
}

/* Puts the lower half first, by Hoare's selection. */
static void halve(struct branch *leaves, int32_t count, bool across)
{
    const int32_t middle = count / 2;
    for (int32_t first = 0, last = count - 1; first < last;) {
        const int32_t pivot = place_along(&leaves[middle], across);
        int32_t low = first;
        int32_t high = last;
        while (low <= high) {
            while (place_along(&leaves[low], across) < pivot) {
                low++;
            }
            while (place_along(&leaves[high], across) > pivot) {
                high--;
            }
            if (low <= high) {
                const struct branch held = leaves[low];
                leaves[low++] = leaves[high];
                leaves[high--] = held;
            }
        }
        first = high < middle ? low : first;
        last = middle < low ? high : last;
    }
}

static struct branch branch_round(const struct branch *leaves, int32_t count)
{
    struct branch branch = leaves[0];
    for (int32_t i = 1; i < count; i++) {
        branch.box =
            box_with(box_with(branch.box, leaves[i].box.low), leaves[i].box.high);
        branch.has_flyer |= leaves[i].has_flyer;
        branch.unit = NONE;
    }
    return branch;
}

struct unit_tree unit_tree_build(struct arena *arena, const struct board *board,
                                 struct index_list units)
{
    struct branch *leaves = ARENA_ARRAY(arena, struct branch, units.count);
    for (int32_t i = 0; i < units.count; i++) {
        leaves[i] = leaf_of(board, units.items[i]);
    }
    struct unit_tree tree = {ARENA_ARRAY(arena, struct branch, 2 * units.count), 0};
    struct span waiting[SCAN_DEPTH] = {{0, units.count}};
    for (int32_t left = units.count > 0; left > 0;) {
        const struct span span = waiting[--left];
        const int32_t count = span.end - span.start;
        struct branch *branch = &tree.branches[tree.count++];
        *branch = branch_round(&leaves[span.start], count);
        if (count > 1) {
            const struct point size = point_minus(branch->box.high, branch->box.low);
            halve(&leaves[span.start], count, size.x >= size.y);
            /* A branch of n leaves takes 2n - 1 places. */
            branch->second = tree.count + 2 * (count / 2) - 1;
            waiting[left++] = (struct span){span.start + count / 2, span.end};
            waiting[left++] = (struct span){span.start, span.start + count / 2};
        }
    }
    return tree;
}

struct scan scan_begin(const struct board *board, const struct unit_tree *tree,
                       struct box from, int32_t reach, bool from_the_air)
{
    return (struct scan){.board = board,
                         .tree = tree,
                         .from = from,
                         .reach = reach,
                         .from_the_air = from_the_air,
                         .waiting_count = tree->count > 0};
}

static int64_t squared_gap(struct box a, struct box b)
{
    const struct point near = box_nearest(a, box_nearest(b, a.low));
    return distance_squared(near, box_nearest(b, near));
}

static bool is_worth_opening(const struct scan *scan, const struct branch *branch)
{
    const int64_t earshot = board_numbers(scan->board)->earshot;
    const int64_t gap = squared_gap(scan->from, branch->box);
    return gap <= earshot * earshot ||
           (gap <= (int64_t)scan->reach * scan->reach &&
            (scan->from_the_air || branch->has_flyer ||
             !boxes_are_screened(scan->board, scan->from, branch->box)));
}

int32_t scan_next(struct scan *scan)
{
    const struct branch *branches = scan->tree->branches;
    while (scan->waiting_count > 0) {
        const int32_t first = scan->waiting[--scan->waiting_count] + 1;
        const struct branch *branch = &branches[first - 1];
        if (!is_worth_opening(scan, branch)) {
            continue;
        }
        if (branch->unit != NONE) {
            return branch->unit;
        }
        const bool first_is_nearer =
            squared_gap(scan->from, branches[first].box) <=
            squared_gap(scan->from, branches[branch->second].box);
        scan->waiting[scan->waiting_count++] = first_is_nearer ? branch->second : first;
        scan->waiting[scan->waiting_count++] = first_is_nearer ? first : branch->second;
    }
    return NONE;
}
