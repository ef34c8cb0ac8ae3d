#include "dsp/pedal.h"

#include <stdlib.h>

#include "base/macros.h"
#include "base/random.h"
#include "base/units.h"
#include "dsp/kernels.h"
#include "support/test.h"

static size_t frame_at(const struct pedal *pedal, double seconds)
{
    return MIN((size_t)lround(seconds * pedal->format.rate), pedal->frames);
}

static const struct effect_type *type_named(const char *name)
{
    int i = 0;
    while (i < EFFECT_TYPE_COUNT - 1 && strcmp(effect_types[i]->name, name) != 0)
        i++;
    assert_string_equal(effect_types[i]->name, name);
    return effect_types[i];
}

struct pedal pedal_open(const char *type, struct effect_format format, double seconds)
{
    struct pedal pedal = {.type = type_named(type), .format = format};
    for (uint32_t i = 0; i < pedal.type->setting_count; i++)
        pedal.settings[i] = pedal.type->settings[i].initial;
    pedal.frames = (size_t)ceil(seconds * format.rate / BLOCK_MAX) * BLOCK_MAX;
    pedal.samples = calloc(pedal.frames * format.channels, sizeof(float));

    size_t size = (pedal.type->size(&format) + DSP_ALIGN - 1) / DSP_ALIGN * DSP_ALIGN;
    pedal.state = memset(aligned_alloc(DSP_ALIGN, size), 0xFF, size);
    pedal.type->start(pedal.state, &format);
    return pedal;
}

void pedal_close(struct pedal *pedal)
{
    free(pedal->state);
    free(pedal->samples);
}

void pedal_set(struct pedal *pedal, const char *setting, float value)
{
    for (uint32_t i = 0; i < pedal->type->setting_count; i++) {
        if (strcmp(pedal->type->settings[i].name, setting) == 0) {
            pedal->settings[i] = value;
            return;
        }
    }
    fail_msg("%s has no %s", pedal->type->name, setting);
}

float *pedal_channel(const struct pedal *pedal, uint32_t channel)
{
    return pedal->samples + channel * pedal->frames;
}

void pedal_tone(struct pedal *pedal, double hz, double amplitude, double until)
{
    size_t end = frame_at(pedal, until);
    for (size_t i = 0; i < end; i++)
        pedal->samples[i] = (float)(amplitude * cos(2 * PI * hz * (double)i / pedal->format.rate));
    for (uint32_t channel = 1; channel < pedal->format.channels; channel++)
        memcpy(pedal_channel(pedal, channel), pedal->samples, end * sizeof(float));
}

void pedal_noise(struct pedal *pedal, double amplitude, double until)
{
    struct random random = {1};
    size_t end = frame_at(pedal, until);
    for (uint32_t channel = 0; channel < pedal->format.channels; channel++) {
        for (size_t i = 0; i < end; i++)
            pedal_channel(pedal, channel)[i] =
                (float)random_between(&random, -amplitude, amplitude);
    }
}

bool pedal_step(struct pedal *pedal)
{
    static _Alignas(DSP_ALIGN) float block[8 * BLOCK_MAX];
    uint32_t frames = pedal->format.frames;
    if (pedal->played + frames > pedal->frames)
        return false;
    for (uint32_t i = 0; i < pedal->format.channels; i++)
        memcpy(block + i * frames, pedal_channel(pedal, i) + pedal->played, frames * sizeof(float));

    uint64_t mode = denormals_flush();
    struct effect_block job = {block, pedal->key, pedal->settings, pedal->played == 0};
    pedal->type->process(pedal->state, &job);
    denormals_restore(mode);

    for (uint32_t i = 0; i < pedal->format.channels; i++)
        memcpy(pedal_channel(pedal, i) + pedal->played, block + i * frames, frames * sizeof(float));
    pedal->played += frames;
    return true;
}

void pedal_run(struct pedal *pedal, double until)
{
    while (pedal->played < frame_at(pedal, until) && pedal_step(pedal))
        continue;
}

void pedal_finish(struct pedal *pedal)
{
    while (pedal_step(pedal))
        continue;
}

struct signal pedal_span(const struct pedal *pedal, uint32_t channel, double from, double to)
{
    size_t first = frame_at(pedal, from);
    return (struct signal){pedal_channel(pedal, channel) + first, frame_at(pedal, to) - first, 1,
                           pedal->format.rate};
}
