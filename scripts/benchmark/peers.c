/* Compares foleyd with OpenAL Soft and scsynth. Each is run as a program that renders the same
 * parts to a file. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "scenes.h"
#include "scsynth.h"
#include "stopwatch.h"
#include "support/measure.h"

enum { RUNS = 5, TONE_CLIP = CLIPS };

#define BRIEF_SECONDS 0.064
#define CURRENT_OPENAL "openal/lib/libopenal.so.1" /* scripts/bench installs this. */

/* The last two layouts are heard on headphones. */
enum layout { PANNED, SCENE, SPHERE, TURNING };

struct mixer_setup {
    char name[48];
    struct usage (*render)(const struct mixer_setup *setup, double seconds);
    const char *resampler;
    double seconds;         /* The render is long enough to time. */
    bool is_current_openal; /* If not, OpenAL Soft is the system's. */
    enum isa isa;
    enum layout layout;
    const struct part *parts;
    int count;
};

static struct usage render_foleyd(const struct mixer_setup *setup, double seconds)
{
    FILE *project = looping_events(setup->resampler, VOICES, 10 * VOICES);
    if (setup->parts[0].clip == TONE_CLIP)
        fprintf(project, "  e%d: {clip: %d.wav, loop: true}\n", TONE_CLIP, TONE_CLIP);
    folder_finish(project);
    FILE *script = folder_create("script.txt");
    bool is_binaural = setup->layout == SPHERE || setup->layout == TURNING;
    if (is_binaural)
        sphere_write_start(script);
    if (setup->layout == TURNING)
        sphere_write_motion(script, seconds);
    if (setup->layout == SCENE) {
        scene_write_start(script);
        scene_write_motion(script, seconds);
    }
    for (int i = 0; i < setup->count && setup->layout == PANNED; i++)
        part_write_post(script, &setup->parts[i]);
    folder_finish(script);

    char length[32];
    snprintf(length, sizeof length, "%f", seconds);
    return program_run((const char *[]){
        program_beside("foleyd"), "render", folder_path("foley.yaml"), folder_path("script.txt"),
        "-o", folder_path("mix.wav"), "--seconds", length, "--isa", isa_name(setup->isa),
        is_binaural ? "--headphones" : NULL, NULL});
}

/* Both versions have one interface, so a preloaded library stands in for the system's. */
static struct usage run_openal(const struct mixer_setup *setup, const char *const arguments[4])
{
    char preload[PATH_MAX + sizeof "LD_PRELOAD="];
    snprintf(preload, sizeof preload, "LD_PRELOAD=%s",
             setup->is_current_openal ? program_beside(CURRENT_OPENAL) : "");
    return program_run((const char *[]){"env", preload, program_beside("benchmark-openal"),
                                        arguments[0], arguments[1], arguments[2], arguments[3],
                                        NULL});
}

static struct usage render_openal(const struct mixer_setup *setup, double seconds)
{
    static const char *const layouts[] = {
        [PANNED] = "stereo", [SCENE] = "stereo", [SPHERE] = "sphere", [TURNING] = "turning"};
    FILE *parts = folder_create("parts");
    fwrite(setup->parts, sizeof *setup->parts, setup->count, parts);
    folder_finish(parts);
    char length[32];
    snprintf(length, sizeof length, "%f", seconds);
    return run_openal(setup, (const char *[]){folder_path("."), setup->resampler, length,
                                              layouts[setup->layout]});
}

static struct usage render_scsynth(const struct mixer_setup *setup, double seconds)
{
    return scsynth_render(setup->parts, setup->count, seconds);
}

enum { HIGH, FAST, SINC, CURRENT_SINC, CURRENT_BEST_SINC, CUBIC, CURRENT_CUBIC, SCSYNTH, MIXERS };

/* OpenAL Soft names itself. Its best sinc was once of the 23rd order, which stays as a peer. */
static const struct mixer_setup mixers[MIXERS] = {
    [HIGH] = {.name = "foleyd, high", render_foleyd, "high", 8},
    [FAST] = {.name = "foleyd, fast", render_foleyd, "fast", 8},
    [SINC] = {.render = render_openal, "sinc", 1},
    [CURRENT_SINC] = {.render = render_openal, "23rd", 1, .is_current_openal = true},
    [CURRENT_BEST_SINC] = {.render = render_openal, "sinc", 1, .is_current_openal = true},
    [CUBIC] = {.render = render_openal, "cubic", 1},
    [CURRENT_CUBIC] = {.render = render_openal, "cubic", 1, .is_current_openal = true},
    [SCSYNTH] = {.name = "scsynth, cubic", render_scsynth, "", 1},
};

static bool is_installed(int mixer)
{
    return !mixers[mixer].is_current_openal || access(program_beside(CURRENT_OPENAL), R_OK) == 0;
}

static struct mixer_setup named_setup(int mixer)
{
    struct mixer_setup setup = mixers[mixer];
    if (setup.render == render_openal) {
        run_openal(&setup, (const char *[4]){setup.resampler});
        program_last_line(setup.name, sizeof setup.name);
    }
    return setup;
}

static bool has_peers(void)
{
    folder_write_noise();
    bool has_both = program_exists("scsynth") && program_exists(program_beside("benchmark-openal"));
    if (!has_both)
        puts("This needs scsynth and benchmark-openal, which scripts/bench installs and builds.");
    return has_both;
}

/* Speed */

/* Returns the ns for each voice and frame. A brief render shows what starting costs, which is left
 * out. */
static double time_mixer(const struct mixer_setup *setup)
{
    double cpu = setup->render(setup, setup->seconds + BRIEF_SECONDS).cpu;
    size_t frames = 0;
    float *mix = folder_read_sound(folder_path("mix.wav"), &frames);
    require(signal_rms((struct signal){mix, frames, 1, RATE}) > 0.005, "hear the mix");
    free(mix);
    return 1e9 * (cpu - setup->render(setup, BRIEF_SECONDS).cpu) / (setup->seconds * RATE * VOICES);
}

struct row {
    const char *name;
    int ours, first_peer, last_peer;
    bool is_plain;
    enum layout layout;
};

static const struct row stereo_rows[] = {
    {"high", HIGH, SINC, CURRENT_BEST_SINC, false, PANNED},
    {"fast", FAST, CUBIC, SCSYNTH, false, PANNED},
    {"plain", HIGH, CUBIC, SCSYNTH, true, PANNED},
    {"scene", HIGH, CUBIC, SCSYNTH, false, SCENE},
};

static const struct row binaural_rows[] = {
    {"binaural", HIGH, SINC, CURRENT_BEST_SINC, false, SPHERE},
    {"binaural-moving", HIGH, SINC, CURRENT_BEST_SINC, false, TURNING},
};

/* The peers come first in a row. The mixers take turns, so that other load slows them all alike. */
static void print_row(const struct row *row)
{
    static struct part parts[VOICES];
    struct mixer_setup setups[MIXERS + ISA_COUNT];
    double times[COUNT_OF(setups)][RUNS], fastest_peer = INFINITY;
    int count = 0;
    for (int i = 0; i < VOICES; i++)
        parts[i] = workload_part(i, row->is_plain);
    for (int peer = row->first_peer; peer <= row->last_peer; peer++) {
        if (is_installed(peer))
            setups[count++] = named_setup(peer);
    }
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        setups[count] = mixers[row->ours];
        setups[count].isa = isa;
        snprintf(setups[count].name, sizeof setups[count].name, "%s", isa_name(isa));
        count += kernels_for(isa) != NULL;
    }
    for (int run = 0; run < RUNS; run++) {
        for (int i = 0; i < count; i++) {
            setups[i].parts = parts;
            setups[i].count = VOICES;
            setups[i].layout = row->layout;
            times[i][run] = time_mixer(&setups[i]);
        }
    }
    for (int i = 0; i < count; i++) {
        double time = quantile(times[i], RUNS, 0.5);
        printf("%-15s %-36s %7.2f", row->name, setups[i].name, time);
        if (setups[i].render == render_foleyd)
            printf("  %.1fx", fastest_peer / time);
        else
            fastest_peer = fmin(fastest_peer, time);
        putchar('\n');
    }
    fflush(stdout);
}

static void print_rows(const struct row *rows, size_t count)
{
    printf("%d voices, in ns for each voice and frame, and against the fastest peer\n", VOICES);
    for (size_t i = 0; i < count && has_peers(); i++)
        print_row(&rows[i]);
}

void peers(void)
{
    print_rows(stereo_rows, COUNT_OF(stereo_rows));
}

void binaural_peers(void)
{
    print_rows(binaural_rows, COUNT_OF(binaural_rows));
}

/* Quality */

struct tone_quality {
    double level, residue; /* The level and the residue are in dB. */
};

static struct tone_quality play_tone(struct mixer_setup setup, double hz, double speed)
{
    enum { SETTLING_FRAMES = 4096, MEASURED_FRAMES = 32768 };
    static float tone[CLIP_FRAMES];
    for (int i = 0; i < CLIP_FRAMES; i++)
        tone[i] = (float)(0.5 * sin(2 * M_PI * hz * i / RATE));
    folder_write_clip(folder_path("%d.wav", TONE_CLIP), tone, CLIP_FRAMES);
    setup.parts = &(struct part){.clip = TONE_CLIP, .speed = speed, .gain = 1, .brightness = -1};
    setup.count = 1;
    for (enum isa isa = 0; isa < ISA_COUNT; isa++)
        setup.isa = kernels_for(isa) ? isa : setup.isa;
    setup.render(&setup, 1);

    size_t frames = 0;
    float *mix = folder_read_sound(folder_path("mix.wav"), &frames);
    struct signal signal = {mix + SETTLING_FRAMES, MEASURED_FRAMES, 1, RATE};
    struct tone_quality tone_quality = {decibels(signal_rms(signal)), signal_residue(signal)};
    free(mix);
    return tone_quality;
}

void quality(void)
{
    const double slow = 44100.0 / RATE;
    printf("Resampled sines, in dB: signal to noise and distortion, the worse at speeds 0.92 and\n"
           "1.37; what is left of 15 kHz at speed 1.9; and the level of 18 kHz at speed 0.92\n");
    printf("%-36s %7s %7s %7s %7s\n", "", "1 kHz", "10 kHz", "alias", "18 kHz");
    for (int i = 0; i < MIXERS && (i != SINC || has_peers()); i++) {
        if (!is_installed(i))
            continue;
        struct tone_quality low = play_tone(mixers[i], 1000, slow);
        printf("%-36s %7.1f %7.1f %7.1f %7.2f\n", named_setup(i).name,
               -fmax(low.residue, play_tone(mixers[i], 1000, 1.37).residue),
               -fmax(play_tone(mixers[i], 10000, slow).residue,
                     play_tone(mixers[i], 10000, 1.37).residue),
               play_tone(mixers[i], 15000, 1.9).level - low.level,
               play_tone(mixers[i], 18000, slow).level - low.level);
    }
}
