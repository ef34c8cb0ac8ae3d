/* The sounds of an interface: small struck things, tuned to the music's key. */
#include "base/macros.h"
#include "recipes.h"
#include "shaping.h"
#include "sources.h"

struct sound make_chime(struct random *random)
{
    /* A free bar's modes. No real bar is quite even, so the lowest come in pairs, which beat. */
    static const struct mode bar[] = {{1, 1, 1},           {1.0021, 0.3, 1.1},   {2, 0.1, 0.6},
                                      {2.756, 0.24, 0.42}, {2.761, 0.1, 0.45},   {5.404, 0.09, 0.2},
                                      {8.933, 0.035, 0.1}, {13.34, 0.015, 0.05}, {0, 0, 0}};
    static const double rising_hz[] = {523.25, 783.99, 1046.5, 1318.51};

    struct sound chime = sound_once(3, FULL_RATE);
    for (size_t i = 0; i < COUNT_OF(rising_hz); i++) {
        double at = 0.11 * (double)i;
        double gain = 1 - 0.1 * (double)i;
        add_strike(chime, (struct note){at, rising_hz[i], gain, 0.0012, 0, 2.9}, bar);
        add_noise(chime, (struct note){at, 2500, 0.05, 0.0005, 0, 0.02}, 1.5, random);
    }
    shape_room(chime, 1.6, -8);
    return chime;
}

struct sound make_click(struct random *random)
{
    /* A switch's spring snaps over, and its plastic cap lands a moment later. */
    static const struct mode cap[] = {{1, 1, 1},         {1.72, 0.8, 0.7}, {2.61, 0.5, 0.5},
                                      {4.13, 0.3, 0.35}, {0.31, 0.4, 1.3}, {0, 0, 0}};

    struct sound click = sound_once(0.09, FULL_RATE);
    add_strike(click, (struct note){0, 1900, 0.35, 0.0002, 0, 0.012}, cap);
    add_strike(click, (struct note){0.007, 1250, 1, 0.0003, 0, 0.032}, cap);
    add_noise(click, (struct note){0.007, 4500, 0.5, 0.0002, 0, 0.008}, 1.2, random);
    shape_lowpass(click, 12000);
    shape_room(click, 0.12, -14);
    return click;
}

struct sound make_coin(struct random *random)
{
    /* An arcade's two bright notes, each with the clink of a thin metal disc. */
    static const struct mode disc[] = {{1, 1, 1},        {1.004, 0.6, 0.9}, {1.68, 0.7, 0.7},
                                       {2.31, 0.5, 0.5}, {3.87, 0.2, 0.3},  {0, 0, 0}};

    struct sound coin = sound_once(0.8, FULL_RATE);
    add_fm(coin, (struct note){0, 1046.5, 0.8, 0.001, 0.05, 0.09}, 2, 1.1);
    add_fm(coin, (struct note){0.075, 1567.98, 1, 0.001, 0.02, 0.75}, 2, 1);
    add_strike(coin, (struct note){0, 4186, 0.1, 0.0003, 0, 0.12}, disc);
    add_strike(coin, (struct note){0.075, 4186, 0.14, 0.0003, 0, 0.5}, disc);
    add_noise(coin, (struct note){0, 7000, 0.1, 0.0003, 0, 0.01}, 2, random);
    shape_room(coin, 0.6, -12);
    return coin;
}
