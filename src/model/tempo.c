#include "model/tempo.h"

#include <math.h>
#include <stddef.h>

static double bar_of_entry(const struct tempo_entry *entry)
{
    return entry->bar;
}

static double beat_of_entry(const struct tempo_entry *entry)
{
    return entry->first_beat;
}

static double seconds_of_entry(const struct tempo_entry *entry)
{
    return entry->seconds;
}

/* Returns the last entry that starts by `value`, or else the first. */
static const struct tempo_entry *entry_at(const struct tempo *tempo, double value,
                                          double (*start_of)(const struct tempo_entry *entry))
{
    uint32_t found = 0;
    for (uint32_t end = tempo->count; found + 1 < end;) {
        uint32_t middle = found + (end - found) / 2;
        if (start_of(&tempo->entries[middle]) <= value)
            found = middle;
        else
            end = middle;
    }
    return &tempo->entries[found];
}

void tempo_entry_place(struct tempo_entry *entry, const struct tempo_entry *before)
{
    double beats = (double)(entry->bar - before->bar) * before->beats;
    entry->first_beat = before->first_beat + beats;
    entry->seconds = before->seconds + beats * 60 / before->bpm;
}

/* Every time is worked out from its beat's number, so no error builds up. */
double tempo_time_of_beat(const struct tempo *tempo, double beat, double rate)
{
    const struct tempo_entry *entry = entry_at(tempo, beat, beat_of_entry);
    return entry->seconds * rate + (beat - entry->first_beat) * 60 * rate / entry->bpm;
}

double tempo_beat_at_time(const struct tempo *tempo, double time, double rate)
{
    const struct tempo_entry *entry = entry_at(tempo, time / rate, seconds_of_entry);
    return entry->first_beat + (time - entry->seconds * rate) * entry->bpm / (60 * rate);
}

double tempo_beat_of_bar(const struct tempo *tempo, double bar)
{
    const struct tempo_entry *entry = entry_at(tempo, bar, bar_of_entry);
    return entry->first_beat + (bar - entry->bar) * entry->beats;
}

double tempo_bar_of_beat(const struct tempo *tempo, double beat)
{
    const struct tempo_entry *entry = entry_at(tempo, beat, beat_of_entry);
    return entry->bar + (beat - entry->first_beat) / entry->beats;
}

double tempo_end(const struct tempo *tempo, double rate)
{
    return tempo->bars > 0 ? tempo_time_of_beat(tempo, tempo_beat_of_bar(tempo, tempo->bars), rate)
                           : INFINITY;
}

double tempo_line_from(const struct tempo *tempo, double beat, enum quantize kind)
{
    return kind == QUANTIZE_BAR ? tempo_beat_of_bar(tempo, ceil(tempo_bar_of_beat(tempo, beat)))
                                : beat;
}

enum quantize tempo_line_kind(const struct tempo *tempo, double beat)
{
    return tempo_line_from(tempo, beat, QUANTIZE_BAR) == beat ? QUANTIZE_BAR : QUANTIZE_BEAT;
}

struct bar_and_beat tempo_count(const struct tempo *tempo, double beat)
{
    double bar = floor(tempo_bar_of_beat(tempo, beat));
    double in_bar = beat - tempo_beat_of_bar(tempo, bar);
    return (struct bar_and_beat){bar < 0 ? 0 : (int32_t)fmod(bar, INT32_MAX) + 1,
                                 (int32_t)in_bar + 1,
                                 fminf((float)(in_bar - floor(in_bar)), nextafterf(1, 0)),
                                 (float)entry_at(tempo, beat, beat_of_entry)->bpm};
}

double tempo_beat_in_bar(const struct tempo *tempo, double bar, double beat)
{
    return tempo_beat_of_bar(tempo, bar) + fmod(beat, entry_at(tempo, bar, bar_of_entry)->beats);
}

double tempo_seconds_of(const struct tempo *tempo, struct written_time time)
{
    if (time.unit == TIME_IN_SECONDS)
        return time.count;
    const struct tempo_entry *first = tempo->entries;
    return time.count * (time.unit == TIME_IN_BARS ? first->beats : 1) * 60 / first->bpm;
}

double tempo_seconds_after(const struct tempo *tempo, double seconds, struct written_time time)
{
    double beat = tempo_beat_at_time(tempo, seconds, 1);
    beat = time.unit == TIME_IN_BARS
               ? tempo_beat_of_bar(tempo, tempo_bar_of_beat(tempo, beat) + time.count)
               : beat + time.count;
    return tempo_time_of_beat(tempo, beat, 1);
}

bool tempo_equals(const struct tempo *one, const struct tempo *other)
{
    if (!one || !other)
        return one == other;
    bool same =
        one->count == other->count && one->bars == other->bars && one->offset == other->offset;
    for (uint32_t i = 0; same && i < one->count; i++) {
        const struct tempo_entry *a = &one->entries[i], *b = &other->entries[i];
        same = a->bar == b->bar && a->beats == b->beats && a->bpm == b->bpm;
    }
    return same;
}
