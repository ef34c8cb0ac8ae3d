#include "dsp/effects/tank.h"

#include "dsp/simd/vector.h"

#define TANK_SMOOTHING_SECONDS 0.02f
#define LOG_60_DB 6.907755f /* the natural logarithm of 1000 */

/* The delays are in milliseconds, with no simple ratios among them, and the last in each table is
 * the longest. The taps thin out just as the loops begin to return, so the density stays even. */
static const float tap_ms[TANK_LINES] = {0,     1.13f, 5.87f, 8.29f, 13.1f, 15.3f, 18.7f, 22.9f,
                                         26.2f, 28.3f, 32.9f, 35.6f, 39.7f, 46.1f, 53.3f, 59.2f};
static const float diffuser_ms[TANK_LINES] = {0,     3.79f, 1.31f, 5.57f, 2.63f, 0.37f,
                                              4.87f, 6.47f, 1.79f, 4.21f, 0.97f, 6.13f,
                                              3.11f, 2.17f, 5.23f, 7.19f};
static const float loop_ms[TANK_LINES] = {29.13f, 50.87f, 38.21f, 67.69f, 33.47f, 58.31f,
                                          44.39f, 77.03f, 31.07f, 54.73f, 41.51f, 71.87f,
                                          35.93f, 62.57f, 47.29f, 83.11f};
static const float rotor_hz[TANK_LINES / 2] = {0.11f, -0.29f, 0.19f, -0.37f,
                                               0.31f, -0.13f, 0.41f, -0.23f};

/* The signs are a bent sequence, which is equally unlike every row of the Hadamard matrix. */
static const float signs[TANK_LINES] = {1, 1, 1, -1, 1, 1, 1, -1, 1, 1, 1, -1, -1, -1, -1, 1};

/* The matrix is left unscaled. Its scale is folded into products that are needed anyway. */
#define HADAMARD_SCALE 0.25f

static uint32_t delay_of(const float *ms, int line, uint32_t rate)
{
    return SUBBLOCK + (uint32_t)lrintf(ms[line] * (float)rate / 1000);
}

static uint32_t longest_of(const float *ms, uint32_t rate)
{
    return delay_of(ms, TANK_LINES - 1, rate);
}

size_t tank_size(uint32_t rate)
{
    return delay_lines_size(TANK_INPUTS, longest_of(tap_ms, rate)) +
           delay_lines_size(TANK_LINES, longest_of(diffuser_ms, rate)) +
           delay_lines_size(TANK_LINES, longest_of(loop_ms, rate));
}

void tank_start(struct tank *tank, void *memory, uint32_t rate)
{
    struct smoother smoother = smoother_create(TANK_SMOOTHING_SECONDS, rate);
    *tank = (struct tank){.rate = rate, .decay = smoother, .damping = smoother};
    memory = delay_lines_start(&tank->inputs, memory, TANK_INPUTS, longest_of(tap_ms, rate));
    memory = delay_lines_start(&tank->diffusers, memory, TANK_LINES, longest_of(diffuser_ms, rate));
    delay_lines_start(&tank->loops, memory, TANK_LINES, longest_of(loop_ms, rate));
    for (int i = 0; i < TANK_LINES; i++) {
        tank->tap_delays[i] = delay_of(tap_ms, i, rate);
        tank->diffuser_delays[i] = delay_of(diffuser_ms, i, rate);
        tank->loop_delays[i] = delay_of(loop_ms, i, rate);
    }
    for (int i = 0; i < TANK_LINES / 2; i++) {
        float step = 2 * (float)PI * rotor_hz[i] * SUBBLOCK / (float)rate;
        tank->rotors[i] = (struct rotor){cosf((float)i), sinf((float)i), cosf(step), sinf(step)};
    }
}

void tank_set(struct tank *tank, float decay, float damping_hz, bool at_once)
{
    float log_decay = logf(decay), log_damping = logf(damping_hz);
    tank->tuned =
        tank->tuned && log_decay == tank->decay.target && log_damping == tank->damping.target;
    smoother_set(&tank->decay, log_decay, at_once);
    smoother_set(&tank->damping, log_damping, at_once);
}

static struct linear_ramp gain_after(uint32_t frames, float loss_before, float loss_now,
                                     float scale)
{
    return ramp_between(scale * expf(-loss_before * (float)frames),
                        scale * expf(-loss_now * (float)frames));
}

/* Each loop's low-pass adds a loss that grows with the square of frequency, as air does, and would
 * equal the loop's own at the damping frequency. */
static void retune(struct tank *tank)
{
    tank->tuned = !smoother_is_moving(&tank->decay) && !smoother_is_moving(&tank->damping);
    float rate = (float)tank->rate;
    /* `before` and `now` are losses for each frame. */
    float before = LOG_60_DB / (rate * expf(smoother_step(&tank->decay).from));
    float now = LOG_60_DB / (rate * expf(tank->decay.now));
    float half_angle = (float)PI * expf(smoother_step(&tank->damping).from) / rate;
    float tap_scale = HADAMARD_SCALE * sqrtf((float)TANK_INPUTS / TANK_LINES);
    for (int i = 0; i < TANK_LINES; i++) {
        tank->tap_gains[i] = gain_after(tank->tap_delays[i], before, now, signs[i] * tap_scale);
        tank->loop_gains[i] = gain_after(tank->loop_delays[i], before, now, 1);
        float steepness = 2 * now * (float)tank->loop_delays[i] / (half_angle * half_angle);
        tank->lowpass_coefficients[i] = 2 / (1 + sqrtf(1 + steepness));
    }
}

INLINE floats ramp_vector(struct linear_ramp linear_ramp, int frame)
{
    return linear_ramp.from + linear_ramp.slope * (to_floats(lane_numbers()) + (float)frame);
}

INLINE void hadamard_of_four(floats *x, int stride)
{
    floats a = x[0] + x[stride], b = x[0] - x[stride];
    floats c = x[2 * stride] + x[3 * stride], d = x[2 * stride] - x[3 * stride];
    x[0] = a + c;
    x[stride] = b + d;
    x[2 * stride] = a - c;
    x[3 * stride] = b - d;
}

/* Mixes every line's subblock into every other's. The results are `stride` floats apart. */
static void hadamard(float subblocks[TANK_LINES][SUBBLOCK], float *mixed, size_t stride)
{
    for (int at = 0; at < SUBBLOCK; at += WIDTH) {
        floats x[TANK_LINES];
        UNROLLED
        for (int i = 0; i < TANK_LINES; i++)
            x[i] = load(subblocks[i] + at);
        UNROLLED
        for (int i = 0; i < 4; i++)
            hadamard_of_four(x + 4 * i, 1);
        UNROLLED
        for (int i = 0; i < 4; i++)
            hadamard_of_four(x + i, 4);
        UNROLLED
        for (int i = 0; i < TANK_LINES; i++)
            store(mixed + i * stride + at, x[i]);
    }
}

static void mix_into(struct delay_lines *lines, float subblocks[TANK_LINES][SUBBLOCK])
{
    hadamard(subblocks, delay_line_head(lines, 0),
             delay_line_head(lines, 1) - delay_line_head(lines, 0));
    delay_lines_advance(lines);
}

static void read_taps(const struct tank *tank, float subblocks[restrict TANK_LINES][SUBBLOCK])
{
    for (int i = 0; i < TANK_LINES; i++) {
        const float *tap = delay_line_read(&tank->inputs, i % TANK_INPUTS, tank->tap_delays[i]);
        struct linear_ramp gain = tank->tap_gains[i];
        UNROLLED
        for (int at = 0; at < SUBBLOCK; at += WIDTH)
            store(subblocks[i] + at, load(tap + at) * ramp_vector(gain, at));
    }
}

static void read_loops(const struct tank *tank, float subblocks[restrict TANK_LINES][SUBBLOCK])
{
    for (int i = 0; i < TANK_LINES; i++) {
        const float *loop = delay_line_read(&tank->loops, i, tank->loop_delays[i]);
        const float *diffuser = delay_line_read(&tank->diffusers, i, tank->diffuser_delays[i]);
        struct linear_ramp gain = tank->loop_gains[i];
        UNROLLED
        for (int at = 0; at < SUBBLOCK; at += WIDTH)
            store(subblocks[i] + at, load(loop + at) * ramp_vector(gain, at) + load(diffuser + at));
    }
}

/* A recursive filter cannot be vectorised along time, so the vectors run across lines. */
static void damp(struct tank *restrict tank, float subblocks[restrict TANK_LINES][SUBBLOCK])
{
    for (int at = 0; at < SUBBLOCK; at += WIDTH) {
        for (int first = 0; first < TANK_LINES; first += WIDTH) {
            floats coefficient = load(tank->lowpass_coefficients + first),
                   last = load(tank->lowpassed + first);
            floats x[WIDTH];
            UNROLLED
            for (int i = 0; i < WIDTH; i++)
                x[i] = load(subblocks[first + i] + at);
            transpose(x);
            UNROLLED
            for (int i = 0; i < WIDTH; i++)
                x[i] = last = coefficient * x[i] + (1 - coefficient) * last;
            transpose(x);
            UNROLLED
            for (int i = 0; i < WIDTH; i++)
                store(subblocks[first + i] + at, x[i]);
            store(tank->lowpassed + first, last);
        }
    }
}

static void rotate(struct rotor *rotor, float *restrict a, float *restrict b)
{
    float x = rotor->cosine, y = rotor->sine;
    /* Rounding would otherwise carry the rotor off the unit circle. */
    float onto_circle = 1.5f - 0.5f * (x * x + y * y);
    rotor->cosine = onto_circle * (x * rotor->step_cosine - y * rotor->step_sine);
    rotor->sine = onto_circle * (x * rotor->step_sine + y * rotor->step_cosine);
    struct linear_ramp cosine = ramp_between(HADAMARD_SCALE * x, HADAMARD_SCALE * rotor->cosine);
    struct linear_ramp sine = ramp_between(HADAMARD_SCALE * y, HADAMARD_SCALE * rotor->sine);
    UNROLLED
    for (int at = 0; at < SUBBLOCK; at += WIDTH) {
        floats c = ramp_vector(cosine, at), s = ramp_vector(sine, at);
        floats first = load(a + at), second = load(b + at);
        store(a + at, c * first - s * second);
        store(b + at, s * first + c * second);
    }
}

/* The signs make each output unlike any one loop, so that no loop's period is heard in it. */
static void mix_outputs(float subblocks[restrict TANK_LINES][SUBBLOCK],
                        float outputs[restrict TANK_LINES][SUBBLOCK])
{
    UNROLLED
    for (int i = 0; i < TANK_LINES; i++) {
        UNROLLED
        for (int at = 0; at < SUBBLOCK; at += WIDTH)
            store(outputs[i] + at, signs[i] * load(subblocks[i] + at));
    }
    hadamard(outputs, (float *)outputs, SUBBLOCK);
}

void tank_run(struct tank *tank, float inputs[TANK_INPUTS][SUBBLOCK],
              float outputs[TANK_LINES][SUBBLOCK])
{
    if (!tank->tuned)
        retune(tank);
    _Alignas(DSP_ALIGN) float taps[TANK_LINES][SUBBLOCK], loops[TANK_LINES][SUBBLOCK];
    read_taps(tank, taps);
    read_loops(tank, loops);
    damp(tank, loops);
    mix_outputs(loops, outputs);
    for (int i = 0; i < TANK_LINES / 2; i++)
        rotate(&tank->rotors[i], loops[i], loops[TANK_LINES - 1 - i]);

    for (int i = 0; i < TANK_INPUTS; i++)
        memcpy(delay_line_head(&tank->inputs, i), inputs[i], sizeof inputs[i]);
    delay_lines_advance(&tank->inputs);
    mix_into(&tank->diffusers, taps);
    mix_into(&tank->loops, loops);
}

/* The input passes the outputs once in each trip, until it has decayed. */
float tank_energy(uint32_t rate, float decay)
{
    float trip = 0;
    for (int i = 0; i < TANK_LINES; i++)
        trip += (float)delay_of(loop_ms, i, rate) / TANK_LINES;
    return decay * (float)rate / (2 * LOG_60_DB * trip);
}

uint32_t tank_longest_path(const struct tank *tank)
{
    return tank->inputs.length + tank->diffusers.length + tank->loops.length;
}
