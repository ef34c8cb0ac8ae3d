#include "dsp/binaural/head_design.h"

#include <math.h>

#include "base/macros.h"
#include "dsp/binaural/components.h"
#include "dsp/binaural/delay_meter.h"
#include "dsp/binaural/grid.h"
#include "dsp/binaural/levels.h"
#include "dsp/binaural/short_filters.h"

/* A minimum-phase response has all but died away by this time. */
#define FILTER_SECONDS 0.00133

struct design {
    struct arena *scratch;
    const struct measurements *measurements;
    uint32_t rate;
    const struct grid *grid;
    struct ear_response *responses; /* There is one for each of the grid's directions. */
};

/* Writes the shared filters, and the weights of every response. */
static void fit_filters(const struct design *design, uint32_t taps, float *filters)
{
    size_t rows = design->grid->count * EARS;
    struct short_filters fitter = short_filters_create(design->scratch, design->rate, taps);
    uint32_t bins = fitter.fft.bins;
    const float *levels = levels_create(design->scratch, design->measurements, design->grid, bins,
                                        (float)design->rate / (float)fitter.fft.size);
    float *coordinates = arena_alloc(design->scratch, rows, taps * sizeof(float));
    for (size_t row = 0; row < rows; row++)
        short_filter_fit(&fitter, levels + row * bins, coordinates + row * taps);

    const float *components =
        components_find(design->scratch, coordinates, (uint32_t)rows, taps, HEAD_FILTERS);
    for (size_t k = 0; k < HEAD_FILTERS; k++)
        short_filter_taps(&fitter, components + k * taps, filters + k * taps);
    /* One scale for all filters makes the first a unit impulse. */
    float scale = filters[0];
    for (size_t i = 0; i < HEAD_FILTERS * taps; i++)
        filters[i] /= scale;
    for (size_t row = 0; row < rows; row++) {
        float *weights = design->responses[row / EARS].weights[row % EARS];
        for (size_t k = 0; k < HEAD_FILTERS; k++)
            weights[k] = scale * dot_product(coordinates + row * taps, components + k * taps, taps);
    }
}

/* The ears' filters differ in phase, so they already give a part of the measured delay. */
static void fit_delays(const struct design *design, struct head *head)
{
    const struct measurements *measured = design->measurements;
    struct arena *scratch = design->scratch;
    struct delay_meter *of_file = delay_meter_create(scratch, measured->rate, measured->length);
    struct delay_meter *of_filters = delay_meter_create(scratch, (float)design->rate, head->taps);
    float *taps = ARENA_NEW(scratch, float, EARS * head->taps);
    for (uint32_t i = 0; i < design->grid->count; i++) {
        struct ear_response *response = &design->responses[i];
        for (uint32_t ear = 0; ear < EARS; ear++)
            kernels_for(ISA_PORTABLE)
                ->sum_rows(head->filters, head->taps, response->weights[ear], HEAD_FILTERS,
                           taps + ear * head->taps, head->taps);
        uint32_t index = design->grid->measurements[i];
        const float *delays = measured->delays + index * EARS;
        float wanted = delay_meter_run(of_file, measured_response(measured, index, LEFT_EAR),
                                       measured_response(measured, index, RIGHT_EAR),
                                       (delays[RIGHT_EAR] - delays[LEFT_EAR]) / measured->rate);
        float given = delay_meter_run(of_filters, taps, taps + head->taps, 0);
        response->delay = (wanted - given) * (float)design->rate;
        head->longest_delay = MAX(head->longest_delay, (uint32_t)fabsf(response->delay) + 1);
    }
}

static bool try_design(struct design *design, struct head *head, float *filters)
{
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    design->scratch->on_exhaustion = &exhausted;
    design->grid = grid_create(design->scratch, design->measurements);
    design->responses = ARENA_NEW(design->scratch, struct ear_response, design->grid->count);
    fit_filters(design, head->taps, filters);
    fit_delays(design, head);
    grid_fill_table(design->grid, design->responses, head->table);
    design->scratch->on_exhaustion = NULL;
    return true;
}

const struct head *head_design(struct arena *arena, const struct measurements *measurements,
                               uint32_t rate)
{
    uint32_t taps = FIR_MULTIPLE * (uint32_t)ceil(FILTER_SECONDS * rate / FIR_MULTIPLE);
    struct head *head = ARENA_NEW(arena, struct head, 1);
    float *filters = arena_alloc(arena, HEAD_FILTERS, taps * sizeof(float));
    if (!head || !filters)
        return NULL;
    head->taps = taps;
    head->filters = filters;

    struct arena scratch = {0};
    struct design design = {.scratch = &scratch, .measurements = measurements, .rate = rate};
    bool is_made = try_design(&design, head, filters);
    arena_free(&scratch);
    return is_made ? head : NULL;
}
