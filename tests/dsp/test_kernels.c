/* Checks every instruction set that this processor has against the plain reference. */
#include <float.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/macros.h"
#include "base/random.h"
#include "dsp/filter.h"
#include "dsp/lane_mixer.h"
#include "dsp/reference.h"
#include "dsp/resampler.h"
#include "support/test.h"

#define TOLERANCE 1e-5 /* Any one sample may be off by -100 dB. */

enum { GUARDED_MAX = 128 * 1024, LANES = 2 * FILTER_GROUP + 5 };

static struct random generator;

static void fill(float *samples, size_t count)
{
    for (size_t i = 0; i < count; i++)
        samples[i] = (float)random_between(&generator, -1, 1);
}

static void assert_same(const float *samples, const float *wanted, size_t count, double tolerance)
{
    for (size_t i = 0; i < count; i++)
        assert_near(samples[i], wanted[i], tolerance);
}

static void for_each_set(void (*check)(const struct kernels *))
{
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        generator = (struct random){1};
        if (kernels_for(isa))
            check(kernels_for(isa));
    }
}

/* Returns GUARDED_MAX samples of noise, between pages that fault when touched. */
static const float *guarded_noise(void)
{
    static float *noise;
    if (!noise) {
        size_t page = (size_t)sysconf(_SC_PAGESIZE), size = GUARDED_MAX * sizeof(float);
        char *pages = mmap(NULL, size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert_int_equal(mprotect(pages + page, size, PROT_READ | PROT_WRITE), 0);
        noise = (float *)(void *)(pages + page);
        fill(noise, GUARDED_MAX);
    }
    return noise;
}

/* The step is often at or next to one where the resampler changes its filters. */
static int64_t random_step(void)
{
    static const double edges[] = {0, 0.5, 0.90625, 1, 1.5, 2, 3, 4, 6, 12, 24, 48, 64};
    int64_t step =
        (int64_t)(exp2(random_between(&generator, -3, random_below(&generator, 4) ? 2 : 6)) *
                  STEP_ONE);
    if (random_below(&generator, 3) == 0)
        step = (int64_t)(edges[random_below(&generator, COUNT_OF(edges))] * STEP_ONE) +
               random_below(&generator, 3) - 1;
    return MIN(MAX(step, 1), STEP_MAX);
}

static struct read_path random_path(uint32_t frames)
{
    uint32_t fractions[] = {0, UINT32_MAX, (uint32_t)random_bits(&generator)};
    struct read_path path = {fractions[random_below(&generator, 3)], random_step(), 0};
    if (random_below(&generator, 2))
        path.bend =
            (random_step() - path.step) / (frames - 1) / (random_below(&generator, 2) ? 1 : 1000);
    return path;
}

/* Leaves NaN all over the resampler's scratch space. */
static void fill_scratch_with_nan(struct resampler *resampler)
{
    static float junk[WINDOW_MAX];
    _Alignas(DSP_ALIGN) float out[BLOCK_MAX];
    for (size_t i = 0; i < WINDOW_MAX && !isnan(junk[i]); i++)
        junk[i] = NAN;
    struct read_plan plan;
    resampler_plan(resampler, &(struct read_path){0, 6 * STEP_ONE, 0}, BLOCK_MAX, &plan);
    resampler_run(resampler, &plan, junk + WINDOW_MAX / 2, out, (struct prefetch_range){0});
}

static void check_path(struct resampler *resampler, struct resampler *reference,
                       struct read_path path, uint32_t frames)
{
    struct read_plan plan, reference_plan;
    resampler_plan(resampler, &path, frames, &plan);
    resampler_plan(reference, &path, frames, &reference_plan);
    struct read_window window = plan.window;
    assert_in_range(window.before + window.after, 1, WINDOW_MAX);
    const float *starts[] = {guarded_noise() + window.before,
                             guarded_noise() + GUARDED_MAX - window.after};
    for (size_t side = 0; side < 2; side++) {
        _Alignas(DSP_ALIGN) float out[BLOCK_MAX + 1], wanted[BLOCK_MAX];
        out[frames] = 7;
        struct prefetch_range next =
            side ? (struct prefetch_range){guarded_noise(), 500} : (struct prefetch_range){0};
        resampler_run(reference, &reference_plan, starts[side], wanted, next);
        resampler_run(resampler, &plan, starts[side], out, next);
        assert_same(out, wanted, frames, TOLERANCE);
        assert_near(out[frames], 7, 0);
    }
}

static void check_resampler(const struct kernels *kernels)
{
    for (enum quality quality = QUALITY_HIGH; quality <= QUALITY_FAST; quality++) {
        struct resampler *resampler = resampler_create(kernels, quality);
        struct resampler *reference = resampler_create(&kernels_reference, quality);
        for (uint32_t frames = SUBBLOCK; frames <= BLOCK_MAX; frames += SUBBLOCK) {
            for (int round = 0; round < (frames <= 64 ? 200 : 12); round++) {
                fill_scratch_with_nan(resampler);
                check_path(resampler, reference, random_path(frames), frames);
            }
        }
        for (int64_t step = 3 * STEP_ONE / 2; step < 2 * STEP_MAX; step *= 2)
            check_path(resampler, reference, (struct read_path){UINT32_MAX, MIN(step, STEP_MAX), 0},
                       BLOCK_MAX);
        resampler_free(resampler);
        resampler_free(reference);
    }
}

TEST(resampling_matches_the_reference_and_stays_in_its_window)
{
    for_each_set(check_resampler);
}

/* One seed always gives the same random changes. */
static void run_filters(const struct kernels *kernels, enum filter_type type, uint32_t count,
                        uint32_t frames, float lanes[][BLOCK_MAX])
{
    struct filter_setup setup;
    struct filter filters[LANES] = {0};
    struct filter_job jobs[LANES];
    filter_setup_init(&setup, kernels, 48000, frames);
    generator = (struct random){count};
    for (int block = 0; block < 4; block++) {
        for (uint32_t i = 0; i < count; i++) {
            fill(lanes[i], frames);
            if (block == 0 || random_below(&generator, 6) == 0)
                filter_tune(&setup, &filters[i], type,
                            (float)exp2(random_between(&generator, 4, 14.6)), block == 0);
            jobs[i] = (struct filter_job){&filters[i], lanes[i]};
        }
        filter_run(&setup, type, jobs, count);
    }
}

static void check_filters(const struct kernels *kernels)
{
    static _Alignas(DSP_ALIGN) float lanes[LANES][BLOCK_MAX], wanted[LANES][BLOCK_MAX];
    for (uint32_t count = 1; count <= LANES; count++) {
        uint32_t frames = SUBBLOCK * (1 + count * 27 % (BLOCK_MAX / SUBBLOCK));
        for (enum filter_type type = FILTER_LOWPASS; type <= FILTER_HIGHPASS; type++) {
            run_filters(kernels, type, count, frames, lanes);
            run_filters(&kernels_reference, type, count, frames, wanted);
            for (uint32_t i = 0; i < count; i++)
                assert_same(lanes[i], wanted[i], frames, TOLERANCE);
        }
    }
}

TEST(filters_match_the_reference_for_any_number_of_lanes)
{
    for_each_set(check_filters);
}

static void check_mix(const struct kernels *kernels)
{
    enum { BUFFERS = 3, TAPS = 5 };
    static _Alignas(DSP_ALIGN) float out[BUFFERS][BLOCK_MAX], wanted[BUFFERS][BLOCK_MAX];
    for (uint32_t frames = SUBBLOCK; frames <= BLOCK_MAX; frames += SUBBLOCK) {
        for (uint32_t count = 0; count <= TAPS; count++) {
            struct mix_target targets[TAPS], twins[TAPS];
            for (uint32_t t = 0; t < TAPS; t++) {
                /* Two targets may share a buffer. */
                uint32_t buffer = random_below(&generator, BUFFERS);
                float slope = random_below(&generator, 2)
                                  ? 0
                                  : (float)random_between(&generator, -1, 1) / frames;
                targets[t] =
                    (struct mix_target){out[buffer], (float)random_unit(&generator), slope};
                twins[t] = (struct mix_target){wanted[buffer], targets[t].gain, slope};
            }
            for (int buffer = 0; buffer < BUFFERS; buffer++)
                fill(out[buffer], BLOCK_MAX);
            memcpy(wanted, out, sizeof out);
            const float *lane = guarded_noise() + GUARDED_MAX - frames - count % 3;
            kernels->mix(lane, targets, count, frames, count % 2 ? lane : NULL);
            kernels_reference.mix(lane, twins, count, frames, NULL);
            for (int buffer = 0; buffer < BUFFERS; buffer++)
                assert_same(out[buffer], wanted[buffer], BLOCK_MAX, TOLERANCE);
        }
    }
}

TEST(mixing_matches_the_reference)
{
    for_each_set(check_mix);
}

/* Mixes runs of like lanes, now and then broken by other buffers, a ramp, or another number of
 * targets. */
static void check_lane_mixer(const struct kernels *kernels)
{
    enum { BUFFERS = 3, TAPS = 3, RARELY = 16 };
    static _Alignas(DSP_ALIGN) float out[BUFFERS][BLOCK_MAX], wanted[BUFFERS][BLOCK_MAX];
    for (uint32_t frames = SUBBLOCK; frames <= BLOCK_MAX; frames += SUBBLOCK) {
        struct lane_mixer mixer = {.kernels = kernels, .frames = frames};
        uint32_t buffers[TAPS] = {0, 1, 2};
        for (uint32_t i = 0; i < LANES; i++) {
            struct mix_target targets[TAPS], twins[TAPS];
            for (uint32_t t = 0; t < TAPS; t++) {
                if (random_below(&generator, RARELY) == 0)
                    buffers[t] = random_below(&generator, BUFFERS);
                float slope = random_below(&generator, RARELY) ? 0 : 1e-3f;
                targets[t] =
                    (struct mix_target){out[buffers[t]], (float)random_unit(&generator), slope};
                twins[t] = (struct mix_target){wanted[buffers[t]], targets[t].gain, slope};
            }
            uint32_t count =
                random_below(&generator, RARELY) ? 2 : random_below(&generator, TAPS + 1);
            const float *lane = guarded_noise() + GUARDED_MAX - frames - i;
            lane_mixer_add(&mixer, lane, targets, count, i % 2 ? lane : NULL);
            kernels->mix(lane, twins, count, frames, NULL);
        }
        lane_mixer_flush(&mixer);
        for (int buffer = 0; buffer < BUFFERS; buffer++)
            assert_same(out[buffer], wanted[buffer], BLOCK_MAX, 0);
    }
}

TEST(queued_lanes_sum_exactly_as_they_would_one_by_one)
{
    for_each_set(check_lane_mixer);
}

enum { ROW = BLOCK_MAX + SUBBLOCK, ALL_ROWS = MATRIX_OUTPUTS * ROW };
static _Alignas(DSP_ALIGN) float rows[ALL_ROWS], wanted_rows[ALL_ROWS];

static void fill_rows_alike(size_t count)
{
    fill(rows, count);
    memcpy(wanted_rows, rows, count * sizeof *rows);
}

/* The input lies against one guard page or the other. */
static void check_fir(const struct kernels *kernels)
{
    for (uint32_t frames = SUBBLOCK; frames <= BLOCK_MAX; frames += SUBBLOCK) {
        uint32_t count = FIR_MULTIPLE * (1 + random_below(&generator, 4));
        const float *taps = guarded_noise() + frames;
        const float *in =
            guarded_noise() + (random_below(&generator, 2) ? count - 1 : GUARDED_MAX - frames);
        fill_rows_alike(ROW);
        kernels->fir(in, taps, count, rows, frames);
        kernels_reference.fir(in, taps, count, wanted_rows, frames);
        assert_same(rows, wanted_rows, ROW, 4 * TOLERANCE);
    }
}

TEST(a_fir_filter_matches_the_reference)
{
    for_each_set(check_fir);
}

static void check_sum_rows(const struct kernels *kernels)
{
    for (uint32_t count = SUBBLOCK; count <= BLOCK_MAX; count += SUBBLOCK) {
        uint32_t stride = random_below(&generator, 2) ? 1 : count + 3;
        uint32_t row_count = 1 + random_below(&generator, 20);
        const float *in = guarded_noise() + GUARDED_MAX - (row_count - 1) * stride - count;
        fill_rows_alike(ROW);
        kernels->sum_rows(in, stride, guarded_noise(), row_count, rows + 1, count);
        kernels_reference.sum_rows(in, stride, guarded_noise(), row_count, wanted_rows + 1, count);
        assert_same(rows, wanted_rows, ROW, TOLERANCE);
    }
}

TEST(a_sum_of_rows_matches_the_reference)
{
    for_each_set(check_sum_rows);
}

static void check_mix_matrix(const struct kernels *kernels)
{
    struct matrix_input inputs[13];
    for (uint32_t frames = SUBBLOCK; frames <= BLOCK_MAX; frames += 3 * SUBBLOCK) {
        uint32_t count = random_below(&generator, COUNT_OF(inputs) + 1);
        for (uint32_t k = 0; k < count; k++)
            inputs[k] = (struct matrix_input){guarded_noise() + GUARDED_MAX - frames - k,
                                              guarded_noise() + k * MATRIX_OUTPUTS};
        fill_rows_alike(ALL_ROWS);
        kernels->mix_matrix(inputs, count, rows, ROW, frames);
        kernels_reference.mix_matrix(inputs, count, wanted_rows, ROW, frames);
        assert_same(rows, wanted_rows, ALL_ROWS, TOLERANCE);
    }
}

TEST(a_matrix_mix_matches_the_reference)
{
    for_each_set(check_mix_matrix);
}

static void check_unity_mix(const struct kernels *kernels)
{
    _Alignas(DSP_ALIGN) float out[64] = {0};
    kernels->mix(guarded_noise() + 1, &(struct mix_target){out, 1, 0}, 1, 64, NULL);
    assert_same(out, guarded_noise() + 1, 64, 0);
}

TEST(a_gain_of_one_is_exact)
{
    for_each_set(check_unity_mix);
}

TEST(the_best_set_is_the_widest_that_there_is)
{
    const struct kernels *widest = NULL;
    assert_non_null(kernels_for(ISA_PORTABLE));
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        if (kernels_for(isa)) {
            widest = kernels_for(isa);
            assert_string_equal(widest->name, isa_name(isa));
        }
    }
    assert_ptr_equal(kernels_best(), widest);
}

TEST(denormals_are_flushed_until_the_mode_is_restored)
{
    volatile float least = FLT_MIN;
    uint64_t mode = denormals_flush();
    volatile float flushed = least / 4;
    denormals_restore(mode);
    volatile float kept = least / 4;
    assert_true(kept > 0);
#if defined(__SSE__) || defined(__aarch64__)
    assert_true(flushed == 0);
#else
    assert_true(flushed == kept);
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resampling_matches_the_reference_and_stays_in_its_window),
        cmocka_unit_test(filters_match_the_reference_for_any_number_of_lanes),
        cmocka_unit_test(mixing_matches_the_reference),
        cmocka_unit_test(queued_lanes_sum_exactly_as_they_would_one_by_one),
        cmocka_unit_test(a_fir_filter_matches_the_reference),
        cmocka_unit_test(a_sum_of_rows_matches_the_reference),
        cmocka_unit_test(a_matrix_mix_matches_the_reference),
        cmocka_unit_test(a_gain_of_one_is_exact),
        cmocka_unit_test(the_best_set_is_the_widest_that_there_is),
        cmocka_unit_test(denormals_are_flushed_until_the_mode_is_restored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
