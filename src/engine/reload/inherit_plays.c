/* Moves living plays to the new tables, and to their events' new definitions where they can go. */
#include "base/text.h"
#include "engine/foresight.h"
#include "engine/heard.h"
#include "engine/sound.h"
#include "engine/state.h"
#include "engine/voicing.h"

/* A hash of all that its voices are tuned by. A play that the reload leaves as it was must not be
 * smoothed as after a jump, or its modulators would be smeared. */
static uint64_t impression_of(const struct play *play)
{
    uint64_t impression = 0;
    NODE_EACH(node, play->top) {
        if (!node_is_sounding_clip(node))
            continue;
        struct voicing voicing;
        struct placement placement;
        sound_of_clip(node, &voicing, &placement);
        struct tone tone = clip_tone(node, &voicing, &placement);
        float facets[] = {tone.gain,          tone.lowpass,       tone.highpass,
                          tone.panning.right, tone.panning.ahead, tone.panning.spread,
                          placement.gain,     placement.doppler,  voicing_semitones(&voicing)};
        impression = scramble(impression) + text_hash((const char *)facets, sizeof facets);
    }
    return impression;
}

void plays_take_impressions(struct engine *engine)
{
    LIST_EACH(struct play, play, &engine->refresh.attentive, attention)
        play->impression = impression_of(play);
}

static void move_outlet(struct engine *engine, struct outlet *outlet)
{
    if (!outlet->bus)
        return; /* it leads to a submix */
    struct bus *bus = &engine->buses.all[outlet->bus->def->id];
    outlet->bus = bus;
    outlet->input = &bus->input;
}

static void move_user(struct understudy **user, struct understudy *version)
{
    (*user)->users--;
    *user = version;
    version->users++;
}

static void adopt_node(struct node *node, const struct node_def *def, unsigned differences)
{
    struct play *play = node->play;
    struct voice *voice = node_is_sounding_clip(node) ? node->clip.voice : NULL;
    if (voice) {
        move_user(&voice->version, play->version);
        voice->outlet = voice->submix ? voice->outlet : outlet_of(play);
        voice->outlet.reverberates = voice->tone.reverberates && !voice->submix;
    }
    if (node->type == &gate_type)
        node->gate.def = def;
    else
        node_redefine(node, def);
    CHILD_EACH(child, node)
        adopt_node(child, node->type == &gate_type ? def : def->children[child->index],
                   differences);
    if (differences & DIFFERS_IN_TIME && node_is_running_timeline(node))
        timeline_redefine(node);
}

/* Its voices fade out by the old way, and new ones come in by the new. */
static void leave_path(struct play *play)
{
    NODE_EACH(node, play->top) {
        if (node_is_sounding_clip(node))
            clip_renew_voice(node);
    }
    submix_leave(play);
    refresh_unsettle(play);
}

static void adopt(struct play *play, const struct event_def *event, unsigned differences)
{
    struct engine *engine = play->engine;
    const struct model *before = play->model;
    if (differences & DIFFERS_IN_PATH)
        leave_path(play);
    if (event->mix != play->event->mix)
        play_hold_mix(play, false);
    if (!event->stealable)
        heap_remove(&engine->admission.victims, &play->victim);

    int voices = (int)MAX(play->clips, 1);
    admission_claim(play, -voices); /* they are counted by whether they can be stolen */
    move_user(&play->version, engine->version);
    play->model = engine->model;
    play->event = event;
    play->bus = &engine->buses.all[event->bus];
    admission_claim(play, voices);
    if (play->submix) {
        move_user(&play->submix->version, play->version);
        submix_redefine(play->submix);
    }
    heard_renew(play, before);
    node_redefine(play->top, event->classes);
    CHILD_EACH(copy, play->top) {
        if (copy->type != &action_type)
            adopt_node(copy, event->root, differences);
    }
    if (differences & DIFFERS_IN_TIME && play->started)
        tempo_restart(play, play_now(play) + 1);
}

static void move_to_new_tables(struct play *play)
{
    struct engine *engine = play->engine;
    struct event_state *state = &engine->plays.events[play->event->id];
    list_append(&state->plays, &play->of_event);
    state->counted += play->counted;
    play->bus = &engine->buses.all[play->bus->def->id];
}

static void update_play(struct play *play, const struct heritage *old)
{
    struct engine *engine = play->engine;
    const struct event_def *event = model_definition(engine->model, NAMES_EVENT, play->event->id);
    unsigned differences = engine->version->differences[play->event->id];
    if (play->version == old->version && !(differences & DIFFERS_IN_SHAPE) &&
        pool_room(&engine->variables.heard_pool) >= event->parameter_count)
        adopt(play, event, differences);
    if (play->paused || bus_is_paused(play->bus))
        play_update_hush(play);
    if (play->attentive && impression_of(play) != play->impression)
        refresh_rouse(play);
}

void inherit_plays(struct engine *engine, const struct heritage *old)
{
    LIST_EACH(struct voice, voice, &engine->mixer.voices, link)
        move_outlet(engine, &voice->outlet);
    LIST_EACH(struct submix, submix, &engine->submixes, link)
        move_outlet(engine, &submix->outlet);
    LIST_EACH(struct play, play, &engine->plays.all, all) {
        FORESEE(&engine->plays.all, play, all);
        move_to_new_tables(play);
        update_play(play, old);
    }
}
