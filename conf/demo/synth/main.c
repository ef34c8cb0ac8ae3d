/* demo-synth FOLDER/NAME.wav: synthesises the demo's sound of that name. */
#include <sndfile.h>
#include <string.h>

#include "base/text.h"
#include "os/log.h"
#include "recipes.h"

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
    {"speech", make_speech, -6},
    {"calm", make_calm_music, -9},
    {"tense", make_tense_music, -5},
    {"combat", make_combat_music, -3.5f},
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
    if (!recipe) {
        log_error("there is no recipe for %s", name);
        return 1;
    }

    /* The name is the seed, so wood_1.wav and wood_2.wav are two takes of one recipe. */
    struct random random = {text_hash(name, strlen(name))};
    struct sound sound = recipe->make(&random);
    sound_finish(sound, recipe->peak_db);
    bool saved = save(sound, argv[1]);
    sound_free(sound);
    return saved ? 0 : 1;
}
