#include "foleyctl/top/roll.h"

#include <stdlib.h>

#include "base/macros.h"
#include "foleyctl/replies.h"
#include "foleyctl/top/page.h"

/* Where the key's value is among the pairs; past their end if it is not there. */
static uint32_t place_of(const struct osc_message *message, const char *key)
{
    uint32_t at = 0;
    while (at < message->count && strcmp(reply_text(message, at), key) != 0)
        at += 2;
    return at + 1;
}

static double number_of(const struct osc_message *message, const char *key)
{
    return reply_number(message, place_of(message, key));
}

static void count_reason(struct roll *roll, const char *name)
{
    struct reason *reasons = roll->reasons;
    uint32_t at = 0;
    while (at < roll->reason_count && strcmp(reasons[at].name, name) != 0)
        at++;
    if (at == MOST_REASONS)
        return;
    roll->reason_count = MAX(roll->reason_count, at + 1);
    struct reason reason = {name, reasons[at].count + 1};
    for (; at > 0 && reasons[at - 1].count < reason.count; at--)
        reasons[at] = reasons[at - 1];
    reasons[at] = reason;
}

void roll_add(struct roll *roll, const struct osc_message *message)
{
    static const char *const keys[VOICE_TEXTS] = {"play", "event", "clip", "bus", "state"};
    struct listed_voice *voice = ARENA_NEW(&roll->arena, struct listed_voice, 1);
    if (!voice)
        return;
    for (int i = 0; i < VOICE_TEXTS; i++) {
        const char *text = reply_text(message, place_of(message, keys[i]));
        voice->texts[i] = arena_text(&roll->arena, text, strlen(text));
        if (!voice->texts[i])
            return;
        int width = page_width_of(text);
        roll->widths[i] = MAX(roll->widths[i], width);
    }
    voice->id = number_of(message, "id");
    voice->importance = number_of(message, "importance");
    voice->level = number_of(message, "level");
    voice->age = number_of(message, "age");
    voice->distance =
        number_of(message, "spatial") != 0 ? number_of(message, "distance") : INFINITY;
    voice->real = strcmp(voice->texts[VOICE_STATE], "real") == 0;
    if (!voice->real)
        count_reason(roll, voice->texts[VOICE_STATE]);
    voice->next = roll->first;
    roll->first = voice;
    roll->count++;
}

static bool is_chosen(const struct listed_voice *voice, const struct selection *selection)
{
    if (selection->scope != ALL_VOICES && voice->real != (selection->scope == REAL_VOICES))
        return false;
    for (int i = 0; i < VOICE_TEXTS; i++) {
        if (strcasestr(voice->texts[i], selection->filter))
            return true;
    }
    return false;
}

static enum roll_order order; /* qsort passes no context */

/* Ties are broken all the way down, so that rows keep their places from listing to listing. */
static int compare(const void *first, const void *second)
{
    const struct listed_voice *a = *(const struct listed_voice *const *)first;
    const struct listed_voice *b = *(const struct listed_voice *const *)second;
    int sign = order == BY_LEVEL      ? COMPARE(b->level, a->level)
               : order == BY_DISTANCE ? COMPARE(a->distance, b->distance)
               : order == BY_AGE      ? COMPARE(a->age, b->age)
               : order == BY_EVENT    ? strcmp(a->texts[VOICE_EVENT], b->texts[VOICE_EVENT])
                                      : 0;
    if (sign == 0)
        sign = COMPARE(b->importance, a->importance);
    if (sign == 0)
        sign = b->real - a->real;
    if (sign == 0)
        sign = COMPARE(b->level, a->level);
    return sign ? sign : COMPARE(a->id, b->id);
}

void roll_choose(struct roll *roll, const struct selection *selection)
{
    roll->chosen_count = 0;
    if (!roll->chosen && roll->count > 0)
        roll->chosen = ARENA_NEW(&roll->arena, const struct listed_voice *, roll->count);
    if (!roll->chosen)
        return;
    for (const struct listed_voice *voice = roll->first; voice; voice = voice->next) {
        if (is_chosen(voice, selection))
            roll->chosen[roll->chosen_count++] = voice;
    }
    order = selection->order;
    qsort(roll->chosen, roll->chosen_count, sizeof *roll->chosen, compare);
}

void roll_clear(struct roll *roll)
{
    arena_free(&roll->arena);
    *roll = (struct roll){0};
}
