/* A `sequence` node plays its children one after another. With `step`, it plays only the next child
 * each time that it starts. */
#include "engine/kinds/kinds.h"
#include "engine/music/ends.h"
#include "engine/music/joins.h"
#include "engine/nodes/prefetch.h"
#include "engine/nodes/timekeeping.h"
#include "engine/playback/passes.h"

/* The end of a sequence is foreseen through so many parts that have not started. */
enum { MOST_FORESEEN = 16 };

struct sequence {
    uint32_t turn;  /* Turns count within the pass. With `step`, they count on the emitter. */
    uint32_t index; /* This child is playing, or has just played. */
    uint64_t seed;  /* This decides a random order. */
};
ASSERT_NODE_STATE_FITS(struct sequence);

static uint32_t turns_in_pass(const struct node_def *def)
{
    bool comes_back = def->sequence.order == ORDER_PING_PONG && def->child_count > 1;
    return comes_back ? 2 * def->child_count - 2 : def->child_count;
}

static uint32_t child_at_turn(const struct node_def *def, uint32_t turn, uint64_t seed)
{
    uint32_t last = def->child_count - 1;
    if (def->sequence.order == ORDER_RANDOM)
        return shuffled(turn, def->child_count, seed);
    if (def->sequence.order == ORDER_REVERSE)
        return last - turn;
    return turn <= last ? turn : 2 * last - turn;
}

static struct duration rest_after(const struct node_def *def, uint32_t index)
{
    return def->sequence.delays_after ? def->sequence.delays_after[index] : (struct duration){0};
}

static struct history_entry *history_of(const struct node *node)
{
    return history_find(&node->play->plays->history, node->play->emitter, node->def->id);
}

/* Running */

static struct sequence next_step(const struct node *node, double at)
{
    const struct node_def *def = node->def;
    const struct play *play = node->play;
    struct history_entry *history = history_of(node);
    if (at + play->clock.lag - history->frame >=
        def->sequence.reset_after * play->world->clock.rate)
        history->picks = 0;
    history->frame = INFINITY; /* `reset_after` does not count while the child plays. */
    uint32_t index = def->sequence.order == ORDER_RANDOM
                         ? history_pick_shuffled(history, &nodes_of(node)->random, def->child_count)
                         : child_at_turn(def, history->picks++ % turns_in_pass(def), 0);
    return (struct sequence){history->picks, index, 0};
}

static bool begin(struct node *node, double at)
{
    struct sequence *sequence = node_state(node);
    const struct sequence *original =
        node->original && node->original->has_begun ? node_state(node->original) : NULL;
    const struct choice *resumed = node_resumed_choice(node);
    if (resumed && resumed->index < node->def->child_count) {
        *sequence = (struct sequence){resumed->turn, resumed->index, resumed->seed};
    } else if (node->def->sequence.step) {
        *sequence = original ? *original : next_step(node, at);
    } else {
        *sequence = (struct sequence){0};
        if (node->def->sequence.order == ORDER_RANDOM)
            sequence->seed = original ? original->seed : random_bits(&nodes_of(node)->random);
        sequence->index = child_at_turn(node->def, 0, sequence->seed);
    }
    node_start_child(node, sequence->index, at);
    return false;
}

/* The sequence may have moved on early, to a part whose bar 1 has yet to come. */
static void note_choice(const struct node *node, const struct node *child, struct choice *choice)
{
    const struct sequence *sequence = node_state(node);
    uint32_t turns = turns_in_pass(node->def), turn = sequence->turn;
    for (uint32_t back = 0; !node->def->sequence.step && back < turns; back++) {
        turn = (sequence->turn + turns - back) % turns;
        if (child_at_turn(node->def, turn, sequence->seed) == child->index)
            break;
    }
    choice->turn = turn;
    choice->seed = sequence->seed;
}

static const struct node_def *first_part(const struct node_def *def, const struct node *reader)
{
    (void)reader;
    bool is_drawn = def->sequence.step || def->sequence.order == ORDER_RANDOM;
    return is_drawn ? NULL : def->children[child_at_turn(def, 0, 0)];
}

static const struct node_def *upcoming_child(const struct node *node, uint32_t n)
{
    const struct node_def *def = node->def;
    const struct sequence *sequence = node_state(node);
    if (def->sequence.step || sequence->turn + 1 + n >= turns_in_pass(def))
        return NULL;
    return def->children[child_at_turn(def, sequence->turn + 1 + n, sequence->seed)];
}

static bool play_next(struct node *node, double at)
{
    struct sequence *sequence = node_state(node);
    if (!upcoming_child(node, 0))
        return false;
    node_destroy_idle_children(node); /* The sequence has moved on from any `while` in them. */
    sequence->index = child_at_turn(node->def, ++sequence->turn, sequence->seed);
    return node_start_child(node, sequence->index, at) != NULL;
}

/* A rest in beats goes by its child's own tempo, if that has one. */
static double rest_after_child(const struct node *node)
{
    uint32_t index = ((const struct sequence *)node_state(node))->index;
    const struct node_def *child = node->def->children[index];
    struct duration rest = rest_after(node->def, index);
    if (!rest.is_musical || !node_tempo(child))
        return node_frames(node, rest);
    return rest.seconds * node->play->world->clock.rate /
           (node_speed(node) * speed_from_semitones((float)child->pitch.low));
}

/* After a last bar, `at` takes in the rest already, since the next pickup may fall within that. */
static bool advance(struct node *node, double at)
{
    const struct sequence *sequence = node_state(node);
    double gap = node->music.joins_children ? 0 : rest_after_child(node);
    if (gap == 0)
        return play_next(node, at);
    if (rest_after(node->def, sequence->index).is_musical)
        node_wake_in_tempo(node, at + gap);
    else
        node_wake(node, at + gap, 0);
    return true;
}

static void wake(struct node *node, double at)
{
    if (node->busy_children == 0 && !play_next(node, at))
        node_end_pass(node, at);
}

/* `reset_after` counts from the end of the latest step. Steps may overlap, so the end of an earlier
 * one must not start that count. */
static void end(struct node *node)
{
    const struct sequence *sequence = node_state(node);
    if (!node->def->sequence.step)
        return;
    struct history_entry *history = history_of(node);
    if (history->picks == sequence->turn || history->frame < INFINITY)
        history->frame = node->play->world->clock.now;
}

/* Looking ahead */

static enum child_order child_order(const struct node_def *def)
{
    return def->sequence.step ? CHILDREN_ONE_OF : CHILDREN_IN_TURN;
}

static double foresee_end(const struct node *node)
{
    if (node->busy_children == 0) /* The sequence is in a rest. */
        return upcoming_child(node, 0) ? INFINITY : node->wake_at;
    double end = foresee_end_of_children(node) + rest_after_child(node);
    const struct node_def *part = NULL;
    for (uint32_t n = 0; end < INFINITY && (part = upcoming_child(node, n)); n++) {
        bool is_foreseen = n < MOST_FORESEEN && !node->def->sequence.delays_after;
        end += is_foreseen ? length_if_certain(node, part) / node_speed(node) : INFINITY;
    }
    return end;
}

/* Returns the nth part from now, which may be in the next pass, or NULL if it is not known. */
static const struct node_def *part_ahead(const struct node *node, uint32_t n)
{
    const struct node_def *def = node->def, *part = upcoming_child(node, n);
    uint32_t turns = turns_in_pass(def);
    if (part || !first_part(def, node) || !node_has_another_pass(node, INFINITY))
        return part;
    uint32_t turn = ((const struct sequence *)node_state(node))->turn + 1 + n - turns;
    return turn < turns ? def->children[child_at_turn(def, turn, 0)] : NULL;
}

/* A pickup may be longer than the parts before it. Those must then be started early enough to hand
 * over in time. Only a part that has bars of its own is sure to take any time. */
static double pickup_ahead(const struct node *node)
{
    const struct node_def *part = NULL;
    double before = 0, needed = 0; /* These are seconds at the sequence's pitch. */
    bool has_bars = node->def->subtree.has_bars;
    for (uint32_t n = 0; has_bars && n < MOST_FORESEEN && (part = part_ahead(node, n)); n++) {
        if (n > 0)
            needed = fmax(needed, part->subtree.pickup - before);
        const struct tempo *tempo = node_tempo(part);
        if (!tempo || tempo->bars == 0 || node_may_be_skipped(part))
            break;
        before +=
            tempo_end(tempo, 1) * part->passes / speed_from_semitones((float)part->pitch.high);
    }
    return needed > 0 ? play_frames(node->play, needed) / node_speed(node) : 0;
}

/* Returns the seconds until the next part's start, or its bar 1 if it is joined. The context is
 * left as it holds for that part. */
static double turn_seconds(const struct node_def *def, uint32_t index,
                           struct length_context *context)
{
    const struct node_def *child = def->children[index];
    struct length_context own = *context;
    own.stops_at_last_bar = context->is_joined = child->subtree.ends_on_bar;
    double seconds = length_of_node(child, own);
    if (node_tempo(child))
        own.tempo_semitones = own.semitones + (float)child->pitch.low;
    return seconds + length_of_duration(rest_after(def, index), own);
}

static double pass_seconds(const struct node_def *def, struct length_context context)
{
    double longest = 0, start = 0;
    bool has_tails = !context.stops_at_last_bar, is_joined = context.is_joined;
    for (uint32_t turn = 0; turn < turns_in_pass(def) && walk_may_visit(context.walk); turn++) {
        uint32_t index = child_at_turn(def, turn, 0);
        if (def->sequence.step) {
            start = 0;
            context.is_joined = is_joined;
        }
        if (has_tails && def->children[index]->subtree.ends_on_bar)
            longest = fmax(longest, start + length_of_node(def->children[index], context));
        start += turn_seconds(def, index, &context);
        longest = fmax(longest, start);
    }
    return longest;
}

static void prefetch_from(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    if (def->sequence.step || def->sequence.order == ORDER_RANDOM) {
        prefetch_candidates(def, def->sequence.step ? seconds : fmin(seconds, 0), prefetch);
        return;
    }
    struct length_context context = prefetch_lengths(prefetch);
    seconds = prefetch_time_in_pass(def, seconds, prefetch);
    for (uint32_t turn = 0; turn < turns_in_pass(def) && seconds >= -PREFETCH_HORIZON_SECONDS &&
                            walk_may_visit(&prefetch->walk);
         turn++) {
        uint32_t index = child_at_turn(def, turn, 0);
        const struct node_def *child = def->children[index];
        prefetch_child(child, seconds + (context.is_joined ? child->subtree.pickup : 0), prefetch);
        seconds -= turn_seconds(def, index, &context);
    }
}

/* The child that is playing may end at any moment, so the next is taken to start now. */
static void prefetch_ahead(const struct node *node)
{
    struct prefetch prefetch = prefetch_begin(node);
    const struct node_def *child = NULL;
    double seconds = 0;
    for (uint32_t n = 0; seconds >= -PREFETCH_HORIZON_SECONDS && walk_may_visit(&prefetch.walk) &&
                         (child = upcoming_child(node, n));
         n++) {
        prefetch_child(child, seconds, &prefetch);
        seconds -= length_of_node(child, prefetch_lengths(&prefetch));
    }
}

const struct node_type sequence_node = {
    .begin = begin,
    .advance = advance,
    .wake = wake,
    .end = end,
    .passes_bars = true,
    .first_part = first_part,
    .note_choice = note_choice,
    .rest_after_child = rest_after_child,
    .pickup_ahead = pickup_ahead,
    .foresee_end = foresee_end,
    .upcoming_child = upcoming_child,
    .child_order = child_order,
    .pass_seconds = pass_seconds,
    .prefetch_from = prefetch_from,
    .prefetch_ahead = prefetch_ahead,
};
