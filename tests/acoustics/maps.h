/* Small maps that several tests share, and a measurement of a route's cutoff. */
#pragma once

#include "support/run_script.h"

/* TWO_ROOMS meet at x = 0. THREE_ROOMS has a lobby between them, from 0 to 4. */
#define TWO_ROOMS \
    "west: {box: [[-10, -2, -10], [0, 2, 10]]}, east: {box: [[0, -2, -10], [10, 2, 10]]}"
#define THREE_ROOMS                                                                        \
    "west: {box: [[-10, -2, -10], [0, 2, 10]]}, lobby: {box: [[0, -2, -10], [4, 2, 10]]}," \
    "east: {box: [[4, -2, -10], [14, 2, 10]]}"
#define HALL "hall: {box: [[0, -2, -10], [40, 2, 10]]}"

#define PORTAL(name, between, position, keys) \
    name ": {between: [" between "], position: [" position "], " keys "}, "
#define DOOR(keys) PORTAL("door", "west, east", "0, 0, 0", keys)

/* A play p, 4 m from the listener through the origin. */
#define ACROSS(event) "0 /listener/0/position -2 0 0\n0 /post " event " as p position 2 0 0\n"
#define FOUR_METRES (-12.041)

/* The zones come first, and what is left out is empty. Besides its `events` there are `flat` and
 * `rain`, which are constant, and `probe` and `drizzle`, whose cutoff can be told. */
struct map {
    const char *zones, *portals, *settings, *presets, *events;
};

#define map(...) map_text((struct map){.zones = __VA_ARGS__})
const char *map_text(struct map map);

/* Measures a probe's cutoff over 20 ms from this time. An unfiltered probe gives LOWPASS_OFF. */
double cutoff_at(const struct run_result *result, double time);
#define assert_cutoff(result, time, hz) assert_near(cutoff_at(result, time), hz, 0.01 * (hz))
