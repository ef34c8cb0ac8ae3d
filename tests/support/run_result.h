/* A result is all that came out of foleyd in one run: its sound and its messages. Times are in
 * seconds. Levels and gains are measured against a test clip's own, over all channels together, so
 * a mono clip that plays unchanged reads 0 dB, or 1, wherever it is panned. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "osc/message.h"
#include "support/measure.h"

enum { LEFT, RIGHT };

/* A message that foleyd sent. */
struct sent_message {
    double time;
    int client;
    char *address;
    char *words; /* The arguments are joined by spaces, with text bare and numbers as by %g. */
    char *types; /* Each type is i, f or s. */
    double *numbers;
};

struct run_result {
    uint32_t rate, channels;
    float *samples; /* The samples are interleaved. */
    size_t frames, frame_room;
    struct sent_message *sent;
    size_t sent_count;
};

/* Makes an empty result, which lasts until eight more have been made. */
struct run_result *result_create(uint32_t rate, uint32_t channels);
void result_add_audio(struct run_result *result, const float *samples, size_t frames);
/* Fails the test unless the message is fit to be a reply. */
void result_add_message(struct run_result *result, double time, int client,
                        const struct osc_message *message);
/* Reads an audio file as a result. */
const struct run_result *result_from_file(const char *path);

/* The next functions measure sound. A span that the result does not have fails the test. */

struct signal channel_of(const struct run_result *result, uint32_t channel, double from, double to);
double sample_at(const struct run_result *result, uint32_t channel, size_t frame);
double duration(const struct run_result *result);

/* Measure a dc clip's gain, or its level in dB. A ramp's gain is the share that has played. */
double gain_at(const struct run_result *result, double time);
double level_at(const struct run_result *result, double time);
/* Returns the pan, -1 to 1, that gives a mono clip's balance between the first two channels. */
double pan_at(const struct run_result *result, double time);

/* Measure one tone among others. Levels are in dB. */
double tone_level(const struct run_result *result, double hz, double from, double to);
double tone_level_in(const struct run_result *result, uint32_t channel, double hz, double from,
                     double to);
double tone_pan(const struct run_result *result, double hz, double from, double to);

/* Measure the strongest tone in the loudest channel: its Hz, and all else in dB against it. */
double frequency(const struct run_result *result, double from, double to);
double residue(const struct run_result *result, double from, double to);

/* Returns the largest sample as a gain, which is 0 for silence. */
double peak(const struct run_result *result, double from, double to);
/* Returns the largest change from one frame to the next, as a gain. */
double steepest_step(const struct run_result *result, double from, double to);
/* Returns the largest second difference, which shows a corner in a gain or a break in phase. */
double sharpest_bend(const struct run_result *result, double from, double to);

/* Lists the frames on which sound follows exact silence, as "0 4800 9600". */
const char *onsets(const struct run_result *result);
/* Returns one past the last frame that is not exactly silent. */
size_t end_of_sound(const struct run_result *result);
/* Returns the largest difference between two results' samples, as a gain. */
double difference(const struct run_result *one, const struct run_result *other);

/* The next functions read messages. `address` is exact, or ends in * to match all that begin so. */

size_t count_of(const struct run_result *result, const char *address);
/* `nth` counts from 0. If there is no such message, the test fails. */
const struct sent_message *nth_message(const struct run_result *result, const char *address,
                                       size_t nth);
/* Return the nth message's first argument, and the time at which it came. */
double first_argument(const struct run_result *result, const char *address, size_t nth);
double time_of(const struct run_result *result, const char *address, size_t nth);

/* Return the arguments of all matching messages, as "a step finished | b step stopped". With a *,
 * each has its address first. */
const char *sent_text(const struct run_result *result, const char *address);
const char *sent_text_to(const struct run_result *result, int client, const char *address);
/* Returns the code of each /error, as "bad_argument ended". */
const char *error_codes(const struct run_result *result);

#define assert_sent(result, address, words) assert_string_equal(sent_text(result, address), words)
#define assert_silent(result, from, to) assert_near(peak(result, from, to), 0, 0)
#define assert_same_sound(one, other) assert_near(difference(one, other), 0, 0)
