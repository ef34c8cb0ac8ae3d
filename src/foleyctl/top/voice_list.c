#include "foleyctl/top/voice_list.h"

#include <stdlib.h>

#include "base/macros.h"
#include "base/text.h"
#include "base/units.h"
#include "foleyctl/client/replies.h"
#include "foleyctl/top/page.h"

/* Returns the index of a key's value among the pairs, or one past their end if it is not there. */
static uint32_t value_index(const struct osc_message *message, const char *key)
{
    uint32_t at = 0;
    while (at < message->count && strcmp(reply_text(message, at), key) != 0)
        at += 2;
    return at + 1;
}

static double number_of(const struct osc_message *message, const char *key)
{
    return reply_number(message, value_index(message, key));
}

static void count_reason(struct voice_list *voices, const char *name)
{
    struct reason *reasons = voices->reasons;
    uint32_t at = 0;
    while (at < voices->reason_count && strcmp(reasons[at].name, name) != 0)
        at++;
    if (at == MOST_REASONS)
        return;
    voices->reason_count = MAX(voices->reason_count, at + 1);
    struct reason reason = {name, reasons[at].count + 1};
    for (; at > 0 && reasons[at - 1].count < reason.count; at--)
        reasons[at] = reasons[at - 1];
    reasons[at] = reason;
}

void voice_list_add(struct voice_list *voices, const struct osc_message *message)
{
    static const char *const keys[VOICE_TEXTS] = {"play", "event", "clip", "bus", "state"};
    struct listed_voice *voice = ARENA_NEW(&voices->arena, struct listed_voice, 1);
    if (!voice)
        return;
    for (int i = 0; i < VOICE_TEXTS; i++) {
        const char *text = reply_text(message, value_index(message, keys[i]));
        voice->texts[i] = arena_text(&voices->arena, text, strlen(text));
        if (!voice->texts[i])
            return;
        int width = page_width_of(text);
        voices->widths[i] = MAX(voices->widths[i], width);
    }
    voice->id = number_of(message, "id");
    voice->importance = number_of(message, "importance");
    voice->level = number_of(message, "level");
    voice->age = number_of(message, "age");
    voice->distance =
        number_of(message, "spatial") != 0 ? number_of(message, "distance") : INFINITY;
    voice->real = strcmp(voice->texts[VOICE_STATE], "real") == 0;
    if (!voice->real)
        count_reason(voices, voice->texts[VOICE_STATE]);
    voice->next = voices->first;
    voices->first = voice;
    voices->count++;
}

void voice_list_add_play(struct voice_list *voices, const struct osc_message *message)
{
    const char *state = reply_text(message, value_index(message, "state"));
    bool is_waiting = strcmp(state, "loading") == 0 || strcmp(state, "queued") == 0;
    if (!is_waiting || number_of(message, "voices") > 0)
        return;
    uint32_t count = voices->count;
    voice_list_add(voices, message);
    if (voices->count == count)
        return;
    voices->first->level = SILENCE_DB;
    /* A play has no voice's id to break ties by, so it gets one that no voice has. */
    voices->first->id = -(double)++voices->voiceless_plays;
}

static bool is_chosen(const struct listed_voice *voice, const struct selection *selection)
{
    if (selection->scope != ALL_VOICES && voice->real != (selection->scope == REAL_VOICES))
        return false;
    for (int i = 0; i < VOICE_TEXTS; i++) {
        if (ascii_casestr(voice->texts[i], selection->filter))
            return true;
    }
    return false;
}

static enum voice_order order; /* qsort() passes no context. */

/* Every tie is broken, so that rows keep their order from listing to listing. */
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

void voice_list_select(struct voice_list *voices, const struct selection *selection)
{
    voices->chosen_count = 0;
    if (!voices->chosen && voices->count > 0)
        voices->chosen = ARENA_NEW(&voices->arena, const struct listed_voice *, voices->count);
    if (!voices->chosen)
        return;
    for (const struct listed_voice *voice = voices->first; voice; voice = voice->next) {
        if (is_chosen(voice, selection))
            voices->chosen[voices->chosen_count++] = voice;
    }
    order = selection->order;
    qsort(voices->chosen, voices->chosen_count, sizeof *voices->chosen, compare);
}

void voice_list_clear(struct voice_list *voices)
{
    arena_free(&voices->arena);
    *voices = (struct voice_list){0};
}
