#include "dsp/effect_fixture.h"

#include <stdlib.h>

#include "base/macros.h"
#include "base/random.h"
#include "base/units.h"
#include "dsp/simd/kernels.h"
#include "support/test.h"

static size_t frame_at(const struct effect_fixture *fixture, double seconds)
{
    return MIN((size_t)lround(seconds * fixture->format.rate), fixture->frames);
}

static const struct effect_type *type_named(const char *name)
{
    int i = 0;
    while (i < EFFECT_TYPE_COUNT - 1 && strcmp(effect_types[i]->name, name) != 0)
        i++;
    assert_string_equal(effect_types[i]->name, name);
    return effect_types[i];
}

/* The response is 0.2 s of noise that dies away. */
static void load_response(const struct effect_fixture *fixture)
{
    struct random random = {3};
    struct impulse *impulse = impulse_create(fixture->format.rate, 1, fixture->format.rate / 5);
    for (uint32_t i = 0; i < impulse->frames; i++)
        impulse->samples[i] =
            (float)(random_between(&random, -0.05, 0.05) * (impulse->frames - i) / impulse->frames);
    assert_true(fixture->type->load(fixture->state, &fixture->format, impulse));
    impulse_release(impulse);
}

struct effect_fixture fixture_open(const char *type, struct effect_format format, double seconds)
{
    struct effect_fixture fixture = {.type = type_named(type), .format = format};
    for (uint32_t i = 0; i < fixture.type->setting_count; i++)
        fixture.settings[i] = fixture.type->settings[i].initial;
    fixture.frames = (size_t)ceil(seconds * format.rate / BLOCK_MAX) * BLOCK_MAX;
    fixture.samples = calloc(fixture.frames * format.channels, sizeof(float));

    size_t size = (fixture.type->size(&format) + DSP_ALIGN - 1) / DSP_ALIGN * DSP_ALIGN;
    fixture.state = memset(aligned_alloc(DSP_ALIGN, size), 0xFF, size);
    if (fixture.type->prepare)
        fixture.type->prepare(fixture.state, &format);
    if (fixture.type->load)
        load_response(&fixture);
    fixture.type->start(fixture.state, &format);
    return fixture;
}

void fixture_close(struct effect_fixture *fixture)
{
    if (fixture->type->unload)
        fixture->type->unload(fixture->state);
    free(fixture->state);
    free(fixture->samples);
}

void fixture_set(struct effect_fixture *fixture, const char *setting, float value)
{
    for (uint32_t i = 0; i < fixture->type->setting_count; i++) {
        if (strcmp(fixture->type->settings[i].name, setting) == 0) {
            fixture->settings[i] = value;
            return;
        }
    }
    fail_msg("%s has no %s", fixture->type->name, setting);
}

float *fixture_channel(const struct effect_fixture *fixture, uint32_t channel)
{
    return fixture->samples + channel * fixture->frames;
}

void fixture_tone(struct effect_fixture *fixture, double hz, double amplitude, double until)
{
    size_t end = frame_at(fixture, until);
    for (size_t i = 0; i < end; i++)
        fixture->samples[i] =
            (float)(amplitude * cos(2 * PI * hz * (double)i / fixture->format.rate));
    for (uint32_t channel = 1; channel < fixture->format.channels; channel++)
        memcpy(fixture_channel(fixture, channel), fixture->samples, end * sizeof(float));
}

void fixture_noise(struct effect_fixture *fixture, double amplitude, double until)
{
    struct random random = {1};
    size_t end = frame_at(fixture, until);
    for (uint32_t channel = 0; channel < fixture->format.channels; channel++) {
        for (size_t i = 0; i < end; i++)
            fixture_channel(fixture, channel)[i] =
                (float)random_between(&random, -amplitude, amplitude);
    }
}

bool fixture_step(struct effect_fixture *fixture)
{
    static _Alignas(DSP_ALIGN) float block[8 * BLOCK_MAX];
    uint32_t frames = fixture->format.frames;
    if (fixture->played + frames > fixture->frames)
        return false;
    for (uint32_t i = 0; i < fixture->format.channels; i++)
        memcpy(block + i * frames, fixture_channel(fixture, i) + fixture->played,
               frames * sizeof(float));

    uint64_t mode = denormals_flush();
    struct effect_block job = {block, fixture->key, fixture->settings,
                               .at_once = fixture->played == 0};
    fixture->type->process(fixture->state, &job);
    denormals_restore(mode);

    for (uint32_t i = 0; i < fixture->format.channels; i++)
        memcpy(fixture_channel(fixture, i) + fixture->played, block + i * frames,
               frames * sizeof(float));
    fixture->played += frames;
    return true;
}

void fixture_run(struct effect_fixture *fixture, double until)
{
    while (fixture->played < frame_at(fixture, until) && fixture_step(fixture))
        continue;
}

void fixture_finish(struct effect_fixture *fixture)
{
    while (fixture_step(fixture))
        continue;
}

struct signal fixture_span(const struct effect_fixture *fixture, uint32_t channel, double from,
                           double to)
{
    size_t first = frame_at(fixture, from);
    return (struct signal){fixture_channel(fixture, channel) + first, frame_at(fixture, to) - first,
                           1, fixture->format.rate};
}
