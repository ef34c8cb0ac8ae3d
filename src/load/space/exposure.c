/* A region is cut along the edges of each leaf that reaches into it, until every piece is wholly
 * inside that leaf or wholly outside. The pieces that are outside go on to the later leaves. */
#include "load/space/exposure.h"

#include "base/macros.h"

enum { MAX_STEPS = 2048 }; /* The limit bounds the search for an uncovered part of one leaf. */
enum { MAX_CUT_DEPTH = 320, PIECE_CORNERS = 12 };
#define SLIVER 1e-4 /* A cut that would take off less than this many metres is not made. */

/* A convex polygon between two heights. */
struct piece {
    struct vec2 corners[PIECE_CORNERS];
    uint32_t count;
    float low, high;
};

struct probe {
    const struct model *model;
    uint32_t rank; /* Only leaves of a lower rank can cover a piece. */
    uint32_t steps, depth;
};

/* The pieces on one side of an outline are wanted, and meet the tree from index `next` on. */
struct cut {
    struct polygon outline;
    bool wants_inside;
    uint32_t next;
};

static struct polygon outline_of(const struct piece *piece)
{
    return (struct polygon){piece->corners, piece->count};
}

static struct box bounds_of(const struct probe *probe, const struct piece *piece)
{
    return polygon_bounds(outline_of(piece), piece->low, piece->high, probe->model->acoustics.up);
}

static struct vec2 centre_of(const struct piece *piece)
{
    double a = 0, b = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        a += piece->corners[i].a;
        b += piece->corners[i].b;
    }
    return (struct vec2){(float)(a / piece->count), (float)(b / piece->count)};
}

static bool line_divides(const struct probe *probe, const struct piece *piece, struct vec2 from,
                         struct vec2 to)
{
    double least = 0, most = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        double left = vec2_left_of(from, to, piece->corners[i]);
        least = MIN(least, left);
        most = MAX(most, left);
    }
    return MIN(-least, most) >
           SLIVER * probe->model->settings.units_per_meter * hypotf(to.a - from.a, to.b - from.b);
}

/* Returns the first edge, from `edge` on, that may pass through the piece, or else their count. */
static uint32_t next_dividing_edge(const struct probe *probe, const struct piece *piece,
                                   struct polygon outline, uint32_t edge)
{
    struct box bounds = bounds_of(probe, piece);
    for (; edge < outline.count; edge++) {
        const struct vec2 ends[] = {outline.corners[edge], polygon_after(outline, edge)};
        struct box wall = polygon_bounds((struct polygon){ends, 2}, piece->low, piece->high,
                                         probe->model->acoustics.up);
        if (boxes_touch(&wall, &bounds) && line_divides(probe, piece, ends[0], ends[1]))
            break;
    }
    return edge;
}

static bool is_uncovered(struct probe *probe, struct piece piece, uint32_t at);

/* Whether some wanted part of the piece is uncovered. The edges before `edge` do not divide it. */
static bool has_uncovered_part(struct probe *probe, const struct piece *piece,
                               const struct cut *cut, uint32_t edge)
{
    edge = next_dividing_edge(probe, piece, cut->outline, edge);
    if (edge == cut->outline.count) {
        bool is_inside = polygon_side_of(cut->outline, centre_of(piece)) != POLYGON_OUTSIDE;
        return is_inside == cut->wants_inside && is_uncovered(probe, *piece, cut->next);
    }
    if (++probe->steps > MAX_STEPS || probe->depth == MAX_CUT_DEPTH)
        return true;
    /* A piece that has no room for another corner is halved first. */
    bool is_full = piece->count == PIECE_CORNERS;
    const struct vec2 ends[] = {is_full ? piece->corners[0] : cut->outline.corners[edge],
                                is_full ? piece->corners[PIECE_CORNERS / 2]
                                        : polygon_after(cut->outline, edge)};
    bool is_found = false;
    probe->depth++;
    for (int side = 0; side < 2 && !is_found; side++) {
        struct piece part = *piece;
        part.count =
            polygon_clip(outline_of(piece), ends[side], ends[!side], part.corners, PIECE_CORNERS);
        is_found = part.count > 0 && has_uncovered_part(probe, &part, cut, edge + !is_full);
    }
    probe->depth--;
    return is_found;
}

/* Whether the leaf's height has some of the piece, in a wanted part that is uncovered. */
static bool cut_by_leaf(struct probe *probe, struct piece piece, const struct zone_node *leaf,
                        bool wants_inside, uint32_t next)
{
    const struct acoustics *acoustics = &probe->model->acoustics;
    struct vec2 corners[4];
    struct cut cut = {zone_outline(acoustics, leaf->zone, &leaf->box, corners), wants_inside, next};
    piece.low = fmaxf(piece.low, vec3_along(leaf->box.low, acoustics->up));
    piece.high = fminf(piece.high, vec3_along(leaf->box.high, acoustics->up));
    return has_uncovered_part(probe, &piece, &cut, 0);
}

/* Whether the leaves of the zone tree, from index `at` on, leave some of the piece uncovered. */
static bool is_uncovered(struct probe *probe, struct piece piece, uint32_t at)
{
    const struct acoustics *acoustics = &probe->model->acoustics;
    struct box bounds = bounds_of(probe, &piece);
    const struct zone_node *cover = NULL;
    while (!cover) {
        if (at == acoustics->zone_tree_size || ++probe->steps > MAX_STEPS)
            return true;
        const struct zone_node *node = &acoustics->zone_tree[at];
        bool enters = node->rank < probe->rank && boxes_overlap(&node->box, &bounds);
        cover = enters && node->zone != NO_ID ? node : NULL;
        at = enters ? at + 1 : node->after;
    }
    struct piece below = piece, above = piece;
    below.high = vec3_along(cover->box.low, acoustics->up);
    above.low = vec3_along(cover->box.high, acoustics->up);
    return (below.high > below.low && is_uncovered(probe, below, at)) ||
           (above.high > above.low && is_uncovered(probe, above, at)) ||
           cut_by_leaf(probe, piece, cover, false, at);
}

static struct piece piece_of(const struct turned_box *box)
{
    struct piece piece = {.low = vec3_along(box->local.low, box->up),
                          .high = vec3_along(box->local.high, box->up)};
    piece.count = turned_box_outline(box, piece.corners).count;
    return piece;
}

static bool is_exposed_within(const struct model *model, const struct zone_node *leaf,
                              const struct turned_box *region)
{
    return cut_by_leaf(&(struct probe){model, .rank = leaf->rank}, piece_of(region), leaf, true, 0);
}

bool leaf_is_exposed(const struct model *model, const struct zone_node *leaf)
{
    return is_exposed_within(model, leaf,
                             &(struct turned_box){leaf->box, .up = model->acoustics.up});
}

bool zone_is_exposed(const struct model *model, uint32_t zone, const struct turned_box *region)
{
    if (zone == OUTSIDE)
        return is_uncovered(&(struct probe){model, .rank = UINT32_MAX}, piece_of(region), 0);
    struct box bounds = turned_box_bounds(region);
    for (uint32_t at = 0; at < model->acoustics.zone_tree_size;) {
        const struct zone_node *node = &model->acoustics.zone_tree[at];
        bool enters = boxes_touch(&node->box, &bounds);
        if (enters && node->zone == zone && is_exposed_within(model, node, region))
            return true;
        at = enters ? at + 1 : node->after;
    }
    return false;
}
