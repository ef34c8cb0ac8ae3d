/* A tempo map, and all the arithmetic of bars and beats. Here bars and beats count from 0, and may
 * have fractions. Times count from bar 1, beat 1, in units of which there are `rate` in a second,
 * so a rate of 1 gives seconds. Before bar 1 they are negative, and the first entry holds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A line of the grid is a beat, which may also begin a bar. */
enum quantize { QUANTIZE_NONE, QUANTIZE_BEAT, QUANTIZE_BAR };

/* An entry holds from the start of its bar. */
struct tempo_entry {
    uint32_t bar;
    uint32_t beats; /* Each bar has this many. */
    double bpm;
    double first_beat, seconds; /* tempo_entry_place() works these out. */
};

struct tempo {
    const struct tempo_entry *entries; /* The first is for bar 0, and their bars rise. */
    uint32_t count;
    uint32_t bars; /* This is the musical length, or 0 if there is none. */
    double offset; /* This many seconds of pickup come before bar 1. */
};

enum time_unit { TIME_IN_SECONDS, TIME_IN_BEATS, TIME_IN_BARS };

/* A time as the project file gives it. */
struct written_time {
    double count;
    enum time_unit unit;
};

/* A time that was written in bars or beats is musical, and scales with the pitch of its tempo. */
struct duration {
    double seconds;
    bool is_musical;
};

struct duration_range {
    double low, high;
    bool is_musical;
};

/* A moment as a musician counts it. Both numbers start at 1, and all of a pickup is in bar 0. */
struct bar_and_beat {
    int32_t bar, beat;
    float fraction, bpm;
};

/* Places an entry that has its bar after the one before it. */
void tempo_entry_place(struct tempo_entry *entry, const struct tempo_entry *before);

/* Each pair of functions converts both ways. */
double tempo_time_of_beat(const struct tempo *tempo, double beat, double rate);
double tempo_beat_at_time(const struct tempo *tempo, double time, double rate);
double tempo_beat_of_bar(const struct tempo *tempo, double bar);
double tempo_bar_of_beat(const struct tempo *tempo, double beat);

/* Returns the time at which the last bar ends, or infinity. */
double tempo_end(const struct tempo *tempo, double rate);

/* Returns the first line of that kind at or after a whole beat. */
double tempo_line_from(const struct tempo *tempo, double beat, enum quantize kind);
enum quantize tempo_line_kind(const struct tempo *tempo, double beat);

struct bar_and_beat tempo_count(const struct tempo *tempo, double beat);

/* Returns the beat that lies so far into a whole bar. One that the bar lacks wraps round within it.
 */
double tempo_beat_in_bar(const struct tempo *tempo, double bar, double beat);

/* Returns the seconds that a time takes at the first entry's tempo. */
double tempo_seconds_of(const struct tempo *tempo, struct written_time time);

/* Returns the seconds at which a time in bars or beats ends, if it begins at `seconds`. */
double tempo_seconds_after(const struct tempo *tempo, double seconds, struct written_time time);

/* Either may be NULL. */
bool tempo_equals(const struct tempo *one, const struct tempo *other);
