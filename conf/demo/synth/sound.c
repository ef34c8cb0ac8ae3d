#include "sound.h"

#include <stdlib.h>

#include "base/units.h"
#include "os/log.h"
#include "shaping.h"

static struct sound silence(int frames, int rate, bool loops)
{
    float *samples = calloc((size_t)frames, sizeof *samples);
    if (!samples) {
        log_error("out of memory");
        exit(EXIT_FAILURE);
    }
    return (struct sound){samples, frames, rate, loops};
}

struct sound sound_once(double seconds, int rate)
{
    return silence((int)lround(seconds * rate), rate, false);
}

struct sound sound_loop(double seconds, int rate)
{
    return silence((int)lround(seconds * rate), rate, true);
}

struct sound sound_like(struct sound other)
{
    return silence(other.frames, other.rate, other.loops);
}

struct sound sound_noise(struct sound other, struct random *random)
{
    struct sound noise = sound_like(other);
    for (int i = 0; i < noise.frames; i++)
        noise.samples[i] = (float)random_between(random, -1, 1);
    return noise;
}

struct sound sound_wander(struct sound other, double hz, struct random *random)
{
    struct sound wander = sound_like(other);
    int turns = (int)ceil(sound_time(other, other.frames) * hz);
    uint64_t seed = random_bits(random);
    for (int i = 0; i < wander.frames; i++) {
        double place = (double)i * turns / wander.frames;
        int turn = (int)place;
        double part = place - turn;
        double from = random_between(&(struct random){seed + turn}, -1, 1);
        double to = random_between(&(struct random){seed + (turn + 1) % turns}, -1, 1);
        wander.samples[i] = (float)(from + (to - from) * part * part * (3 - 2 * part));
    }
    return wander;
}

void sound_free(struct sound sound)
{
    free(sound.samples);
}

void sound_mix(struct sound sound, struct sound part, float db)
{
    double energy = 0;
    for (int i = 0; i < part.frames; i++)
        energy += part.samples[i] * part.samples[i];
    double gain = gain_from_db(db) / sqrt(energy / part.frames);
    for (int i = 0; i < part.frames; i++)
        sound_add(sound, i, gain * part.samples[i]);
    sound_free(part);
}

static void fade_out(struct sound sound)
{
    int frames = sound.frames / 4;
    for (int i = 0; i < frames; i++)
        sound.samples[sound.frames - 1 - i] *= (float)(0.5 - 0.5 * cos(PI * i / frames));
}

/* Bends the wave through zero at the seam, so that a loop starts, and follows another, cleanly. */
static void pin_seam(struct sound loop)
{
    int frames = loop.rate / 400;
    float offset = loop.samples[0];
    for (int i = -frames; i <= frames; i++)
        sound_add(loop, loop.frames + i, -offset * (0.5 + 0.5 * cos(PI * i / frames)));
}

void sound_finish(struct sound sound, float db)
{
    shape_highpass(sound, 18);
    if (sound.loops)
        pin_seam(sound);
    else
        fade_out(sound);

    float peak = 0;
    for (int i = 0; i < sound.frames; i++)
        peak = fmaxf(peak, fabsf(sound.samples[i]));
    float gain = gain_from_db(db) / peak;
    for (int i = 0; i < sound.frames; i++)
        sound.samples[i] *= gain;
}
