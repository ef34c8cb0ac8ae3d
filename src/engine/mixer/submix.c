#include "engine/mixer/submix.h"

#include <string.h>

#include "engine/state.h"

struct submix *submix_of(struct play *play)
{
    struct engine *engine = play->engine;
    if (play->submix || !(play->submix = pool_take(&play->version->submixes->pool)))
        return play->submix;
    struct submix *submix = play->submix;
    char *bytes = (char *)(submix + 1);
    bytes += -(uintptr_t)bytes & (DSP_ALIGN - 1);
    submix->play = play;
    submix->version = play->version;
    submix->version->users++;
    submix->outlet = outlet_of(play);
    submix->input.samples = (float *)(void *)bytes;
    submix->rack = rack_build(engine, &play->event->strip, bytes + bus_bytes(engine));
    ramp_aim(&submix->distance, play->submix_gain, 0);
    list_append(&engine->submixes, &submix->link);
    return submix;
}

void submix_redefine(struct submix *submix)
{
    bool reverberates = submix->outlet.reverberates;
    submix->outlet = outlet_of(submix->play);
    submix->outlet.reverberates = reverberates;
    for (uint32_t i = 0; i < submix->rack.count; i++) {
        struct effect *effect = &submix->rack.effects[i];
        effect->def = &submix->play->event->strip.effects[i];
        effect->bypass = effect->def->bypass;
        memcpy(effect->settings, effect->def->settings, sizeof effect->settings);
    }
}

void submix_leave(struct play *play)
{
    if (!play->submix)
        return;
    rack_freeze(&play->submix->rack, play);
    play->submix->play = NULL;
    play->submix = NULL;
}

void submix_set_distance(struct submix *submix, float gain, uint32_t blocks)
{
    ramp_aim(&submix->distance, gain, submix->sounding ? MAX(blocks, 1) : 0);
}

static void render(struct engine *engine, struct submix *submix, bool wakes)
{
    float *samples = input_open(engine, &submix->input);
    input_contain(engine, &submix->input);
    rack_run(engine, &submix->rack, samples, submix->play, wakes);
    for (uint32_t i = 0; i < engine->mixer.speakers.count; i++) {
        struct mix_target taps[OUTLET_TAPS];
        uint32_t count = outlet_taps(engine, &submix->outlet, i, submix->distance.gain,
                                     ramp_next(&submix->distance), taps);
        engine->mixer.kernels->mix(samples + i * engine->block, taps, count, engine->block, NULL);
    }
    ramp_advance(&submix->distance);
    submix->input.fed = false;
}

void submixes_render(struct engine *engine)
{
    LIST_EACH(struct submix, submix, &engine->submixes, link) {
        bool wakes = !submix->sounding;
        submix->sounding = submix->input.fed || (submix->sounding && rack_rings(&submix->rack));
        if (submix->sounding) {
            render(engine, submix, wakes);
        } else if (submix->voices == 0) {
            if (submix->play)
                submix->play->submix = NULL;
            list_remove(&submix->link);
            submix->version->users--;
            pool_give(&submix->version->submixes->pool, submix);
        }
    }
}
