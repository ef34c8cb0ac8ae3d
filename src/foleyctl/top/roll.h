/* One listing of voices: gathered, counted by reason, and then filtered and sorted. */
#pragma once

#include "base/arena.h"
#include "osc/message.h"

enum voice_text { VOICE_PLAY, VOICE_EVENT, VOICE_CLIP, VOICE_BUS, VOICE_STATE, VOICE_TEXTS };
enum roll_order { BY_IMPORTANCE, BY_LEVEL, BY_DISTANCE, BY_AGE, BY_EVENT, ROLL_ORDERS };
enum roll_scope { ALL_VOICES, REAL_VOICES, VIRTUAL_VOICES, ROLL_SCOPES };
enum { MOST_REASONS = 16 };

struct listed_voice {
    struct listed_voice *next;
    const char *texts[VOICE_TEXTS];
    double id, importance, level, age;
    double distance; /* infinite if it is not spatial */
    bool real;
};

struct reason {
    const char *name;
    uint32_t count;
};

struct selection {
    enum roll_order order;
    enum roll_scope scope;
    char filter[64]; /* a part of any of a voice's texts, in any case */
};

/* All zeroes is an empty roll. */
struct roll {
    struct arena arena;
    struct listed_voice *first;
    uint32_t count;
    uint32_t missing;                    /* those that were lost on the way */
    int widths[VOICE_TEXTS];             /* of the widest, in columns */
    struct reason reasons[MOST_REASONS]; /* the commonest first */
    uint32_t reason_count;
    const struct listed_voice **chosen;
    uint32_t chosen_count;
};

/* Takes a /voice, or leaves it out if memory runs out. All come before the first choice. */
void roll_add(struct roll *roll, const struct osc_message *message);
void roll_choose(struct roll *roll, const struct selection *selection);
void roll_clear(struct roll *roll);
