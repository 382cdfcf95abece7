#include "rules/table/watchers.h"

#include "rules/model/unit.h"
#include "rules/table/screens.h"

struct branch {
    struct box box;
    bool has_flyer;
    int32_t unit;   /* of a leaf; otherwise NONE */
    int32_t second; /* child; the first follows its parent */
    int32_t screen; /* the piece that last hid it, and will likely do so again */
};

enum { BINS = 32, FEWEST_TO_BIN = 12 };

static struct branch leaf_of(const struct board *board, int32_t unit)
{
    struct branch leaf = {
        .box = unit_bounds(board, unit), .unit = unit, .screen = NONE};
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

/* Where a branch forks: along which axis, and after how many of its leaves. */
struct fork {
    bool across;
    int32_t first_count;
    int32_t gap; /* the empty ground there */
};

/* Moves the fork to any wider gap along one axis that has a quarter on each hand. */
static void fork_at_gap(struct fork *fork, const struct branch *leaves, int32_t count,
                        const struct branch *whole, bool across)
{
    const struct point size = point_minus(whole->box.high, whole->box.low);
    const uint32_t extent = 2 * (uint32_t)(across ? size.x : size.y);
    const int32_t start = 2 * (across ? whole->box.low.x : whole->box.low.y);
    const uint32_t shift = 32U - (uint32_t)__builtin_clz(extent / BINS | 1U);
    int32_t bins[BINS] = {0};
    for (int32_t i = 0; i < count; i++) {
        bins[(uint32_t)(place_along(&leaves[i], across) - start) >> shift]++;
    }
    for (int32_t bin = 0, before = 0, gap = 0; 4 * before <= 3 * count; bin++) {
        if (bins[bin] > 0 && 4 * before >= count && gap > fork->gap) {
            *fork = (struct fork){across, before, gap};
        }
        gap = bins[bin] > 0 ? 0 : gap + (int32_t)(1U << shift);
        before += bins[bin];
    }
}

/* Screens lie in the gaps between groups, and can hide no branch that spans one. */
static struct fork fork_of(const struct branch *leaves, int32_t count,
                           const struct branch *whole)
{
    const struct point size = point_minus(whole->box.high, whole->box.low);
    struct fork fork = {size.x >= size.y, count / 2, 0};
    if (count >= FEWEST_TO_BIN) {
        fork_at_gap(&fork, leaves, count, whole, true);
        fork_at_gap(&fork, leaves, count, whole, false);
    }
    return fork;
}

/* Puts the `middle` lowest first, by Hoare's selection. */
static void part(struct branch *leaves, int32_t count, int32_t middle, bool across)
{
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
    struct unit_tree tree = {
        .branches = ARENA_ARRAY(arena, struct branch, 2 * units.count),
        .leaves = arena_copy(arena, leaves, (size_t)units.count, sizeof *leaves)};
    struct span waiting[SCAN_DEPTH] = {{0, units.count}};
    for (int32_t left = units.count > 0; left > 0;) {
        const struct span span = waiting[--left];
        const int32_t count = span.end - span.start;
        struct branch *branch = &tree.branches[tree.count++];
        *branch = branch_round(&leaves[span.start], count);
        if (count > 1) {
            const struct fork fork = fork_of(&leaves[span.start], count, branch);
            const int32_t middle = span.start + fork.first_count;
            part(&leaves[span.start], count, fork.first_count, fork.across);
            /* A branch of n leaves takes 2n - 1 places. */
            branch->second = tree.count + 2 * fork.first_count - 1;
            waiting[left++] = (struct span){middle, span.end};
            waiting[left++] = (struct span){span.start, middle};
        }
    }
    return tree;
}

static bool tree_fits(const struct unit_tree *tree, const struct board *board,
                      struct index_list units)
{
    if (tree->count != 2 * units.count - 1) {
        return false;
    }
    for (int32_t i = 0; i < units.count; i++) {
        const struct branch now = leaf_of(board, units.items[i]);
        const struct branch *was = &tree->leaves[i];
        if (now.unit != was->unit || now.has_flyer != was->has_flyer ||
            !point_equals(now.box.low, was->box.low) ||
            !point_equals(now.box.high, was->box.high)) {
            return false;
        }
    }
    return true;
}

const struct unit_tree *unit_tree_renew(struct arena *arena, const struct board *board,
                                        struct index_list units,
                                        const struct unit_tree *old)
{
    if (old != NULL && tree_fits(old, board, units)) {
        return old;
    }
    const struct unit_tree tree = unit_tree_build(arena, board, units);
    return arena_copy(arena, &tree, 1, sizeof tree);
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
    const int64_t x = greater(0, greater(a.low.x - b.high.x, b.low.x - a.high.x));
    const int64_t y = greater(0, greater(a.low.y - b.high.y, b.low.y - a.high.y));
    return x * x + y * y;
}

static bool is_worth_opening(const struct scan *scan, struct branch *branch)
{
    const int64_t earshot = board_numbers(scan->board)->earshot;
    const int64_t gap = squared_gap(scan->from, branch->box);
    return gap <= earshot * earshot ||
           (gap <= (int64_t)scan->reach * scan->reach &&
            (scan->from_the_air || branch->has_flyer ||
             !boxes_are_screened(scan->board, scan->from, branch->box,
                                 &branch->screen)));
}

int32_t scan_next(struct scan *scan)
{
    struct branch *branches = scan->tree->branches;
    while (scan->waiting_count > 0) {
        const int32_t first = scan->waiting[--scan->waiting_count] + 1;
        struct branch *branch = &branches[first - 1];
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
