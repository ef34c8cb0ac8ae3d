/* Gathers one listing of voices, counts the virtual ones by reason, and filters and sorts them. */
#pragma once

#include "base/arena.h"
#include "osc/message.h"

enum voice_text { VOICE_PLAY, VOICE_EVENT, VOICE_CLIP, VOICE_BUS, VOICE_STATE, VOICE_TEXTS };
enum voice_order { BY_IMPORTANCE, BY_LEVEL, BY_DISTANCE, BY_AGE, BY_EVENT, VOICE_ORDERS };
enum voice_scope { ALL_VOICES, REAL_VOICES, VIRTUAL_VOICES, VOICE_SCOPES };
enum { MOST_REASONS = 16 };

struct listed_voice {
    struct listed_voice *next;
    const char *texts[VOICE_TEXTS];
    double id, importance, level, age;
    double distance; /* The distance is infinite for a voice that is not spatial. */
    bool real;
};

struct reason {
    const char *name;
    uint32_t count;
};

struct selection {
    enum voice_order order;
    enum voice_scope scope;
    char filter[64]; /* This must be part of one of a voice's texts, in any letter case. */
};

/* All zeroes is an empty list. */
struct voice_list {
    struct arena arena;
    struct listed_voice *first;
    uint32_t count;
    uint32_t voiceless_plays;            /* So many of the rows are plays that have no voice yet. */
    uint32_t missing;                    /* So many voices were lost on the way. */
    int widths[VOICE_TEXTS];             /* The widest of each text takes so many columns. */
    struct reason reasons[MOST_REASONS]; /* The commonest reason comes first. */
    uint32_t reason_count;
    const struct listed_voice **chosen;
    uint32_t chosen_count;
};

/* Takes a /voice, or leaves it out if memory runs out. All voices must be added before the first
 * selection. */
void voice_list_add(struct voice_list *voices, const struct osc_message *message);
/* Takes a /playing, which gets a row only if the play is loading or queued and has no voice. */
void voice_list_add_play(struct voice_list *voices, const struct osc_message *message);
void voice_list_select(struct voice_list *voices, const struct selection *selection);
void voice_list_clear(struct voice_list *voices);
