#include "mix/headphones.h"

#include "base/macros.h"
#include "base/units.h"

#define SWITCH_SECONDS 0.04

void headphones_switch(struct headphones *headphones, bool is_on, bool at_once)
{
    const struct mix_format *format = &headphones->format;
    uint32_t blocks = (uint32_t)ceil(SWITCH_SECONDS * format->rate / format->block);
    ramp_to(&headphones->share, is_on, at_once ? 0 : blocks);
}

static void pan_voice(const struct headphones *headphones, const struct voice *voice)
{
    struct headphone_lane *lanes[CLIP_MAX_CHANNELS];
    uint32_t channel = 0;
    for (const struct lane *lane = voice->lanes; lane; lane = lane->next)
        lanes[channel++] = lane->headphones;
    headphone_panner_pan(&headphones->panner, &voice->params.panning, voice->track.clip, lanes,
                         voice->params_blocks);
}

/* A voice's gains on headphones start at their targets. But if the speakers give the same gains,
 * any ramp that is under way goes on unchanged. */
static void attach_lanes(struct headphones *headphones, struct voice *voice)
{
    for (struct lane *lane = voice->lanes; lane; lane = lane->next)
        lane->headphones = pool_take(&headphones->lanes);
    pan_voice(headphones, voice);
    bool is_as_speakers =
        headphones->format.channels == EARS && !panning_uses_head(&voice->params.panning);
    for (struct lane *lane = voice->lanes; lane; lane = lane->next) {
        struct headphone_pan *pan = &lane->headphones->pan;
        for (int i = 0; i < HEADPHONE_GAINS; i++)
            pan->gains[i] = is_as_speakers && i < EARS ? lane->gains[i]
                                                       : pan->pan_gains[i] * voice->params.gain;
    }
}

void headphones_begin_voice(struct headphones *headphones, struct voice *voice)
{
    if (!voice->lanes->headphones)
        attach_lanes(headphones, voice);
    else if (!headphone_lane_has_panning(voice->lanes->headphones, &voice->params.panning))
        pan_voice(headphones, voice);
}

void headphones_add_lane(struct headphones *headphones, struct bus_graph *graph,
                         const struct lane_block *block, const float *samples, const float *next,
                         struct lane_gains *gains)
{
    struct headphone_lane *lane = block->lane->headphones;
    float share = headphones->share.gain, next_share = ramp_next(&headphones->share);
    float from[HEADPHONE_GAINS], *to = lane->pan.gains;
    for (int i = 0; i < HEADPHONE_GAINS; i++) {
        from[i] = to[i];
        float target = lane->pan.pan_gains[i] * block->voice->params.gain;
        to[i] = ramp_next(&(struct ramp){from[i], target, block->ramp_blocks});
    }
    for (uint32_t i = 0; i < MIN(headphones->format.channels, PAN_GAINS); i++) {
        gains->from[i] = lerpf(gains->from[i], i < EARS ? from[i] : 0, share);
        gains->to[i] = lerpf(gains->to[i], i < EARS ? to[i] : 0, next_share);
    }
    head_renderer_add(&headphones->renderer, graph, &block->voice->destinations, lane, samples,
                      next, from[HEAD_PATH] * share, to[HEAD_PATH] * next_share);
}

void headphones_flush(struct headphones *headphones, struct bus_graph *graph)
{
    head_renderer_flush(&headphones->renderer, graph);
}

static void fade_further_channels(const struct headphones *headphones, float *samples)
{
    uint32_t block = headphones->format.block;
    float from = 1 - headphones->share.gain, to = 1 - ramp_next(&headphones->share);
    for (uint32_t channel = EARS; channel < headphones->format.channels; channel++) {
        for (uint32_t i = 0; i < block; i++)
            samples[channel * block + i] *= lerpf(from, to, (float)i / (float)block);
    }
}

void headphones_end_block(struct headphones *headphones, struct voices *voices,
                          struct bus_output *master)
{
    if (master->is_sounding)
        fade_further_channels(headphones, master->samples);
    uint32_t tail = headphones->renderer.ears.history / headphones->format.block + 1;
    bool had_share = headphones->share.gain > 0 || headphones->share.target > 0;
    headphones->tail_blocks = had_share ? tail : headphones->tail_blocks - 1;
    ramp_advance(&headphones->share);
    if (headphones_are_heard(headphones))
        return;
    LIST_EACH(struct voice, voice, &voices->all, link)
        voice_leave_headphones(voices, voice);
}
