#include "support/clips.h"

#include <sndfile.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/macros.h"
#include "base/random.h"
#include "base/units.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

enum wave { TONE, DC, RAMP, CLICK, NOISE, WAVE_COUNT };

static const char *const waves[] = {"tone", "dc", "ramp", "click", "noise"};

static const struct {
    const char *extension;
    int format;
} formats[] = {
    {".wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT},
    {".aiff", SF_FORMAT_AIFF | SF_FORMAT_PCM_16},
    {".flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24},
    {".ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
};

struct recipe {
    enum wave wave;
    double hz;
    size_t frames;
    uint32_t rate, channels;
    int format;
};

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void read_measures(struct recipe *recipe, const char *name)
{
    double seconds = 1;
    for (const char *part = name; (part = strchr(part, '_'));) {
        char *unit = NULL;
        uint32_t number = (uint32_t)strtoul(++part, &unit, 10);
        if (unit == part)
            continue;
        if (begins(unit, "s"))
            seconds = number;
        else if (begins(unit, "ms"))
            seconds = number / 1000.0;
        else if (begins(unit, "f"))
            recipe->frames = number;
        else if (begins(unit, "hz"))
            recipe->rate = number;
        else if (begins(unit, "ch"))
            recipe->channels = number;
    }
    if (recipe->frames == 0)
        recipe->frames = (size_t)llround(seconds * recipe->rate);
}

static bool read_name(struct recipe *recipe, const char *name)
{
    *recipe = (struct recipe){.rate = 48000, .channels = 1};
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < COUNT_OF(formats); i++) {
        if (strcmp(extension, formats[i].extension) == 0)
            recipe->format = formats[i].format;
    }
    while (recipe->wave < WAVE_COUNT && !begins(name, waves[recipe->wave]))
        recipe->wave++;
    if (!recipe->format || recipe->wave == WAVE_COUNT)
        return false;
    recipe->hz = strtod(name + strlen(waves[recipe->wave]), NULL);
    read_measures(recipe, name);
    return true;
}

static double sample(const struct recipe *recipe, size_t frame, size_t channel)
{
    struct random random = {scramble(frame) + channel};
    switch (recipe->wave) {
    case TONE:
        return sin(2 * PI * recipe->hz * (double)((channel + 1) * frame) / recipe->rate);
    case RAMP:
        return (double)(frame + 1) / (double)recipe->frames;
    case CLICK:
        return frame == 0;
    case NOISE:
        return random_between(&random, -1, 1);
    default:
        return 1;
    }
}

static void make(const char *name)
{
    struct recipe recipe;
    if (!read_name(&recipe, name) || access(scratch_path(name), F_OK) == 0)
        return;
    size_t count = recipe.frames * recipe.channels;
    float *samples = calloc(count + 1, sizeof *samples);
    for (size_t i = 0; samples && i < count; i++)
        samples[i] = (float)(CLIP_PEAK * sample(&recipe, i / recipe.channels, i % recipe.channels));
    assert_non_null(samples);
    scratch_audio(name, samples, recipe.frames, recipe.channels, recipe.rate, recipe.format);
    free(samples);
}

static void make_further_files(const char *text)
{
    static const char mark[] = "#file ";
    for (const char *line = text; (line = strstr(line, mark));) {
        const char *name = line + strlen(mark), *rest = name + strcspn(name, " \n");
        line = rest + strcspn(rest, "\n");
        scratch_bytes(textf("%.*s", (int)(rest - name), name), rest, (size_t)(line - rest));
    }
}

void clips_make(const char *text)
{
    make_further_files(text);
    while (*text) {
        size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_.");
        char word[64];
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        make(word);
        text += MAX(length, 1);
    }
}
