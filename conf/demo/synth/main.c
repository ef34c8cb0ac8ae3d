/* demo-synth FOLDER/NAME.wav: synthesises the demo's sound of that name. */
#include <sndfile.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "lines.h"
#include "os/log.h"
#include "recipes.h"

#define LINE_PEAK_DB (-5.0f)

static const struct recipe {
    const char *prefix;
    struct sound (*make)(struct random *random);
    float peak_db; /* chosen so that the sounds sit well together at one volume */
} recipes[] = {
    {"chime", make_chime, -7},
    {"click", make_click, -7},
    {"coin", make_coin, -11},
    {"boom", make_boom, -3.5f},
    {"debris", make_debris, -9},
    {"round", make_round, -4},
    {"gun_tail", make_gun_tail, -18},
    {"gravel", make_gravel_step, -9},
    {"wood", make_wood_step, -6},
    {"snow", make_snow_step, -9},
    {"engine_900", make_engine_900, -10},
    {"engine_2400", make_engine_2400, -9},
    {"engine_5400", make_engine_5400, -8},
    {"plane", make_plane, -4},
    {"wind", make_wind, -10},
    {"water", make_water, -9},
    {"rain", make_rain, -8},
    {"latch", make_latch, -6},
    {"bird", make_bird, -10},
    {"stream", make_stream, -8},
    {"speech", make_speech, -6},
    {"calm", make_calm_music, -9},
    {"tense", make_tense_music, -5},
    {"combat", make_combat_music, -3.5f},
    {"chase", make_chase_music, -5},
    {"bridge", make_bridge, -7},
    {"ending", make_ending, -7},
    {"stinger", make_stinger, -4},
};

static const struct recipe *find_recipe(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(recipes); i++)
        if (strncmp(name, recipes[i].prefix, strlen(recipes[i].prefix)) == 0)
            return &recipes[i];
    return NULL;
}

static bool save(struct sound sound, const char *path)
{
    SF_INFO info = {
        .samplerate = sound.rate, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_24};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    bool saved = file && sf_writef_float(file, sound.samples, sound.frames) == sound.frames;
    if (!saved)
        log_error("cannot write %s: %s", path, sf_strerror(file));
    if (file)
        sf_close(file);
    return saved;
}

static void put_word(FILE *file, long word)
{
    for (int shift = 0; shift < 32; shift += 8)
        putc((int)(word >> shift & 0xFF), file);
}

/* libsndfile writes no labels, so the cue point and its label are appended to the finished file. */
static bool append_cue(struct cue cue, const char *path)
{
    enum { CUE_ID = 1, CUE_CHUNK_BYTES = 28, CHUNK_HEAD_BYTES = 8 };
    FILE *file = fopen(path, "r+b");
    if (!file)
        return false;
    bool is_whole = fseek(file, 0, SEEK_END) == 0;
    fputs("cue ", file);
    put_word(file, CUE_CHUNK_BYTES);
    put_word(file, 1); /* There is one cue point. */
    put_word(file, CUE_ID);
    put_word(file, cue.frame);
    fputs("data", file);
    put_word(file, 0);
    put_word(file, 0);
    put_word(file, cue.frame);

    long label_bytes = 4 + (long)strlen(cue.label) + 1, padding = label_bytes % 2;
    fputs("LIST", file);
    put_word(file, 4 + CHUNK_HEAD_BYTES + label_bytes + padding);
    fputs("adtllabl", file);
    put_word(file, label_bytes);
    put_word(file, CUE_ID);
    fputs(cue.label, file);
    for (long i = 0; i <= padding; i++)
        putc(0, file);

    long size = ftell(file);
    is_whole &= fseek(file, 4, SEEK_SET) == 0;
    put_word(file, size - CHUNK_HEAD_BYTES);
    is_whole &= !ferror(file);
    return fclose(file) == 0 && is_whole;
}

int main(int argc, char **argv)
{
    log_set_program("demo-synth");
    if (argc != 2) {
        log_error("usage: demo-synth FOLDER/NAME.wav");
        return 2;
    }
    const char *slash = strrchr(argv[1], '/');
    const char *name = slash ? slash + 1 : argv[1];
    const struct recipe *recipe = find_recipe(name);
    const struct line *line = line_find(argv[1]);
    if (!recipe && !line) {
        log_error("there is no recipe for %s", name);
        return 1;
    }

    /* The name is the seed, so wood_1.wav and wood_2.wav are two takes of one recipe. */
    struct random random = {text_hash(name, strlen(name))};
    struct cue cue = {0};
    struct sound sound = recipe ? recipe->make(&random) : line_speak(line, &cue, &random);
    sound_finish(sound, recipe ? recipe->peak_db : LINE_PEAK_DB);
    bool saved = save(sound, argv[1]);
    if (saved && cue.label && !append_cue(cue, argv[1])) {
        log_error("cannot write the cue point of %s", argv[1]);
        saved = false;
    }
    sound_free(sound);
    return saved ? 0 : 1;
}
