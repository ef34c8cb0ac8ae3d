/* Plays the child for the label in force; and, if it is live, follows the label as it changes. */
#include "engine/fade.h"
#include "engine/heard.h"
#include "engine/pace.h"
#include "engine/state.h"
#include "engine/stopping.h"
#include "engine/tempo.h"

/* In a burst of changes, any older cases than these are hurried out. */
enum { MOST_FADING = 4 };

static bool is_live(const struct node *node)
{
    return node->def->switch_.on_change != CHANGE_NEXT_PLAY;
}

/* NO_ID if there is neither a case nor a default. */
static uint32_t case_in_force(const struct node *node)
{
    const struct switch_def *def = &node->def->switch_;
    uint32_t label = heard_label(node, def->selector);
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        if (def->labels[i] == label || def->labels[i] == NO_ID)
            return i;
    }
    return NO_ID;
}

static bool begin(struct node *node, double at)
{
    const struct node *twin = node->twin && node->twin->begun ? node->twin : NULL;
    uint32_t index = twin ? twin->switch_.current : case_in_force(node);
    node->switch_.current = index;
    if (is_live(node)) {
        node_pace_start(node, at);
        refresh_watch(node->play, 1);
    }
    if (index != NO_ID)
        node_spawn(node, index, at);
    return is_live(node) && index == NO_ID;
}

static bool advance(struct node *node, double at)
{
    (void)at;
    return is_live(node) && node->switch_.current == NO_ID;
}

/* Returns the case that is wanted, if a transition can take it back in mid-fade. A second copy of
 * it would be in phase with the first, and the two would swell. */
static struct node *dismiss_cases(struct node *node, uint32_t wanted, double at, double fade)
{
    const struct switch_def *def = &node->def->switch_;
    struct node *kept = NULL;
    uint32_t fading = 0;
    CHILD_EACH(child, node) {
        bool fades = def->on_change == CHANGE_TRANSITION && child->cut_frame > at + 1;
        if (!kept && child->index == wanted && fades && child->handing_over)
            kept = child;
        else if (def->on_change == CHANGE_RESTART && fade > 0)
            node_stop(child);
        else if (++fading > MOST_FADING)
            node_hand_over(child, def->shape, at,
                           engine_frames(node->play->engine, QUICK_FADE_SECONDS));
        else
            node_hand_over(child, def->shape, at, fade);
    }
    return kept;
}

static void change(struct node *node, double at)
{
    const struct switch_def *def = &node->def->switch_;
    uint32_t index = case_in_force(node);
    if (index == node->switch_.current)
        return;
    double fade = engine_frames(node->play->engine, def->fade);
    bool joins = def->on_change == CHANGE_TRANSITION;
    key_off_carry_over(node, joins);
    struct node *kept = dismiss_cases(node, index, at, fade);
    node->switch_.current = index;
    node->busy_until = fmax(node->busy_until, at); /* even if it joins past the case's end */
    node_resume(node);
    if (kept)
        node_take_back(kept, def->shape, at, fade);
    if (index == NO_ID)
        play_check_orphan(node);
    if (kept || index == NO_ID)
        return;

    struct node *child = node_spawn(node, index, joins ? node_pace_start_for(node, 0) : at);
    bool unheard_so_far = at <= node->began_at;
    if (child && !unheard_so_far && (joins || (def->on_change == CHANGE_CROSSFADE && fade > 0)))
        fade_in(child, def->shape, at, fade);
}

static void line(struct node *node, double at)
{
    if (is_live(node) && tempo_is_on_line(node->play, node->def->switch_.change_at))
        change(node, at);
}

static void watch(struct node *node)
{
    if (!is_live(node))
        return;
    if (node->def->switch_.change_at == QUANTIZE_NONE || node->play->event->tempo.bpm == 0)
        change(node, play_now(node->play));
    else
        line(node, node->play->grid.line_at);
}

static void anticipate(const struct node *node)
{
    const struct play *play = node->play;
    double elapsed = pace_time_at(&node->switch_.own.pace, play_now(play));
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        if (node->def->switch_.on_change == CHANGE_TRANSITION && i != node->switch_.current)
            streams_anticipate(play->engine, node->def->children[i], elapsed / play->engine->rate);
    }
}

static void end(struct node *node)
{
    if (is_live(node))
        refresh_watch(node->play, -1);
}

const struct node_type switch_type = {
    .begin = begin,
    .advance = advance,
    .watch = watch,
    .line = line,
    .anticipate = anticipate,
    .end = end,
};
