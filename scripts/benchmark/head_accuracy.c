/* Plays a click from each direction of the default head's file, and compares what the engine gives
 * with the responses that were measured. */
#include <math.h>
#include <string.h>

#include "assets/sofa.h"
#include "dsp/binaural/delay_meter.h"
#include "dsp/binaural/grid.h"
#include "dsp/fft.h"
#include "scenes.h"
#include "stopwatch.h"

/* The bands are the third octaves from 200 Hz to 16 kHz. */
enum { BANDS = 20, BAND_OF_1_KHZ = 7, FFT_SIZE = 16384, HEARD_FRAMES = 4 * BLOCK };

struct head_cues {
    double delay;              /* The right ear lags by this many seconds. */
    double power[EARS][BANDS]; /* This is the mean power gain in each band. */
};

static struct measurements read_default_head(struct arena *arena)
{
    struct sofa sofa;
    char cause[128];
    require(sofa_read(&sofa, arena, sofa_default_path(), cause, sizeof cause),
            "read the default head");
    return (struct measurements){sofa.rate,      sofa.count,     sofa.length,
                                 sofa.positions, sofa.responses, sofa.delays};
}

static void open_with_click(struct rig *rig)
{
    FILE *project = rig_project();
    folder_write_clip(folder_path("click.wav"), (const float[BLOCK]){0.125f}, BLOCK);
    fputs("events: {click: {clip: click.wav, attenuation: {rolloff: none}}}\n", project);
    rig_open(rig, project, ISA_COUNT);
    rig_use_headphones(rig);
}

/* Returns the engine's responses from the same directions. */
static struct measurements hear_clicks(struct arena *arena, const struct measurements *file)
{
    struct rig rig;
    open_with_click(&rig);
    float(*responses)[EARS][HEARD_FRAMES] = arena_alloc(arena, file->count, sizeof *responses);
    for (uint32_t i = 0; i < file->count; i++) {
        struct vec3 from = vec3_scale(file->positions[i], 2 / vec3_length(file->positions[i]));
        rig_send(&rig, "/post click position %f %f %f", -from.y, from.z, from.x);
        for (int frame = 0; frame < HEARD_FRAMES; frame++) {
            if (frame % BLOCK == 0)
                rig_block(&rig);
            for (int ear = 0; ear < EARS; ear++)
                responses[i][ear][frame] = rig.output[frame % BLOCK * EARS + ear];
        }
    }
    rig_close(&rig);
    const float *no_delays = arena_alloc(arena, file->count, EARS * sizeof(float));
    return (struct measurements){
        RATE, file->count, HEARD_FRAMES, file->positions, (const float *)responses, no_delays};
}

static void measure_bands(const struct fft *fft, double rate, double power[BANDS])
{
    for (int band = 0; band < BANDS; band++) {
        double centre = 1000 * exp2((band - BAND_OF_1_KHZ) / 3.0) * fft->size / rate;
        int first = (int)ceil(centre / exp2(1.0 / 6)), end = (int)ceil(centre * exp2(1.0 / 6));
        power[band] = 0;
        for (const kiss_fft_cpx *bin = fft->spectrum + first; bin < fft->spectrum + end; bin++)
            power[band] += (double)(bin->r * bin->r + bin->i * bin->i) / (end - first);
    }
}

/* Divides each band by its mean power over both ears and the sphere. */
static void equalise(struct head_cues *cues, const struct grid *grid)
{
    for (int band = 0; band < BANDS; band++) {
        double mean = 0;
        for (uint32_t i = 0; i < grid->count * EARS; i++)
            mean += grid->areas[i / EARS] * cues[i / EARS].power[i % EARS][band] / EARS;
        require(mean > 0, "hear the clicks");
        for (uint32_t i = 0; i < grid->count * EARS; i++)
            cues[i / EARS].power[i % EARS][band] /= mean;
    }
}

/* Returns the cues of each of the grid's directions. */
static const struct head_cues *measure_cues(struct arena *arena, const struct measurements *head,
                                            const struct grid *grid)
{
    struct fft fft = fft_create(arena, MAX(FFT_SIZE, head->length));
    const struct delay_meter *meter = delay_meter_create(arena, head->rate, head->length);
    struct head_cues *cues = ARENA_NEW(arena, struct head_cues, grid->count);
    for (uint32_t i = 0; i < grid->count; i++) {
        uint32_t index = grid->measurements[i];
        const float *delays = head->delays + (size_t)index * EARS;
        cues[i].delay = delay_meter_run(meter, measured_response(head, index, LEFT_EAR),
                                        measured_response(head, index, RIGHT_EAR),
                                        (delays[RIGHT_EAR] - delays[LEFT_EAR]) / head->rate);
        for (int ear = 0; ear < EARS; ear++) {
            memcpy(fft.samples, measured_response(head, index, ear), head->length * sizeof(float));
            fft_forward(&fft);
            measure_bands(&fft, head->rate, cues[i].power[ear]);
        }
    }
    equalise(cues, grid);
    return cues;
}

static double delay_error(const struct head_cues *heard, const struct head_cues *measured)
{
    return 1e6 * fabs(heard->delay - measured->delay);
}

/* Pink noise has the same power in every band. */
static double interaural_level(const struct head_cues *cues)
{
    double left = 0, right = 0;
    for (int band = 0; band < BANDS; band++) {
        left += cues->power[LEFT_EAR][band];
        right += cues->power[RIGHT_EAR][band];
    }
    return 10 * log10(left / right);
}

static double level_error(const struct head_cues *heard, const struct head_cues *measured)
{
    return fabs(interaural_level(heard) - interaural_level(measured));
}

static double spectrum_error(const struct head_cues *heard, const struct head_cues *measured)
{
    double squares = 0;
    for (int ear = 0; ear < EARS; ear++) {
        for (int band = 0; band < BANDS; band++)
            squares += pow(10 * log10(heard->power[ear][band] / measured->power[ear][band]), 2);
    }
    return sqrt(squares / (EARS * BANDS));
}

static const struct {
    const char *name;
    double (*error)(const struct head_cues *heard, const struct head_cues *measured);
} rows[] = {
    {"interaural delay, us", delay_error},
    {"interaural level, dB", level_error},
    {"third-octave spectrum, dB", spectrum_error},
};

static void print_errors(struct arena *arena, const struct measurements *file)
{
    const struct grid *grid = grid_create(arena, file);
    struct measurements clicks = hear_clicks(arena, file);
    const struct head_cues *heard = measure_cues(arena, &clicks, grid);
    const struct head_cues *measured = measure_cues(arena, file, grid);
    double *errors = ARENA_NEW(arena, double, grid->count);
    printf("The default head's errors, over %u directions\n%-26s %7s %7s\n", grid->count, "",
           "mean", "95%");
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        double sum = 0;
        for (uint32_t i = 0; i < grid->count; i++)
            sum += errors[i] = rows[row].error(&heard[i], &measured[i]);
        printf("%-26s %7.2f %7.2f\n", rows[row].name, sum / grid->count,
               quantile(errors, grid->count, 0.95));
    }
}

void head_accuracy(void)
{
    struct arena arena = {0};
    struct measurements file = read_default_head(&arena);
    jmp_buf on_exhaustion;
    if (setjmp(on_exhaustion))
        could_not("get enough memory");
    arena.on_exhaustion = &on_exhaustion;
    print_errors(&arena, &file);
    arena_free(&arena);
}
