/* A timeline plays each child over a span of time, which a cursor passes through. */
#include <math.h>

#include "base/units.h"
#include "load/music/tempo_reader.h"
#include "load/nodes/kinds.h"
#include "load/nodes/subtree.h"
#include "load/nodes/timeline_logic.h"

static const struct field child_fields[] = {
    {"at", DURATION, DEFAULT(0), .form = &number_form,
     .help = "Where on the timeline this child starts."},
    {"length", DURATION, .form = &number_form, .help = "How long this child's span is."},
    {"async", .form = &flag_form,
     .help = "This child plays out by itself, and does not follow the cursor."},
    {0},
};
static const struct value_form child_form = {NODE_WITH("timeline_child", child_fields)};

static const struct field fields[] = {
    {"timeline", .form = LIST_OF(&child_form), .help = "Places these nodes in time."},
    {"markers", DURATION, .form = BY_NAME(&number_form),
     .help = "Named times. Passing one sends a notice."},
    {"loops", .form = LIST_OF(MAP("loop", loop_fields)), .help = "Spans that the cursor repeats."},
    {"jumps", .form = LIST_OF(MAP("jump", jump_fields)),
     .help = "Places from which the cursor goes elsewhere."},
    {"sustain", DURATION, .form = LIST_OF(&number_form),
     .help = "Times at which the cursor waits for a key-off."},
    {0},
};

static const struct field *const nested_fields[] = {loop_fields, jump_fields, NULL};

static struct span_def read_span(struct loader *loader, const struct value *map,
                                 const struct node_def *child)
{
    const struct value *place = value_get(map, "at"), *length = value_get(map, "length");
    double at = 0, end = INFINITY;
    place_read(loader->yaml, place, field_find(child_fields, "at"), &at);
    place_read_end(loader->yaml, length, field_find(child_fields, "length"), at, &end);
    if (end <= at)
        mistake(loader->yaml, length->location, "length must be above 0");
    bool can_be_synchronous = node_reader_of(node_content(child))->can_be_synchronous;
    bool async = !can_be_synchronous;
    if (schema_flag(loader->yaml, map, child_fields, "async", &async) && !async &&
        !can_be_synchronous)
        mistake(loader->yaml, value_get(map, "async")->location, "only a clip can be synchronous");
    return (struct span_def){at, end, number_is_musical(place, NULL) ? at : -1,
                             .synchronous = !async};
}

static void read_timeline(struct loader *loader, const struct node_draft *draft)
{
    struct node_def *node = draft->node;
    struct span_def *spans = SCRATCH_NEW(loader->yaml, struct span_def, node->child_count);
    for (uint32_t i = 0; i < node->child_count; i++)
        spans[i] = read_span(loader, draft->items[i], node->children[i]);
    node->timeline.spans = spans;
    timeline_logic_read(loader, &node->timeline, draft->map, fields);
}

/* Returns the longest that a clip's own keys can make it, so that its span never cuts it short. */
static double longest(const struct node_def *child)
{
    return child->delay.high +
           node_reader_of(child)->length(child) / speed_from_semitones(node_lowest_pitch(child));
}

/* A length that is this near to the clip's own was meant for it. */
#define LEAST_CUT_SECONDS 0.0001

static void finish_timeline(struct loader *loader, struct node_def *node, const struct value *map)
{
    (void)map;
    struct span_def *spans = MODEL_NEW(loader, struct span_def, node->child_count);
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct node_def *child = node->children[i];
        const struct node_reader *reader = node_reader_of(node_content(child));
        struct span_def span = node->timeline.spans[i];
        span.synchronous &=
            reader->can_be_synchronous; /* A member of a family may lack the file. */
        span.endless = subtree_of(child).endless;
        if (child->subtree.pickup == 0)
            span.downbeat = -1;
        if (span.downbeat >=
            0) /* Only a synchronous child can be cut off by the timeline's start. */
            span.at = fmax(span.at - child->subtree.pickup, span.synchronous ? -INFINITY : 0);
        span.cuts_clip = span.synchronous && !isinf(span.end) &&
                         (span.endless || span.end < span.at + longest(child) - LEAST_CUT_SECONDS);
        if (reader->length && isinf(span.end) && !span.endless) {
            span.end = span.at + longest(child);
            span.may_end_sooner = node_content(child)->child_count > 0;
        }
        spans[i] = span;
    }
    node->timeline.spans = spans;
}

/* Whether the cursor may never get to the end. */
static bool may_hold_cursor(const struct timeline_def *timeline)
{
    for (uint32_t i = 0; i < timeline->jump_count; i++) {
        if (timeline->jumps[i].target <= timeline->jumps[i].to)
            return true;
    }
    return timeline->sustain_count > 0;
}

static void measure(const struct node_def *node, struct subtree_facts *subtree)
{
    subtree->timelines++;
    for (uint32_t i = 0; i < node->timeline.jump_count; i++)
        subtree->has_score |= node->timeline.jumps[i].is_musical;
    subtree->endless |= may_hold_cursor(&node->timeline);
}

static bool cuts_child(const struct node_def *node, uint32_t index)
{
    return !isinf(node->timeline.spans[index].end);
}

const struct node_reader timeline_reader = {
    .noun = "a timeline",
    .child_noun = "a child of a timeline",
    .fields = fields,
    .child_fields = child_fields,
    .nested_fields = nested_fields,
    .begin = node_begin_list,
    .read = read_timeline,
    .finish = finish_timeline,
    .plays_all_children = true,
    .measure = measure,
    .cuts_child = cuts_child,
};
