/* A clip that ends or is cut may be partway through a change of gain, cutoff or speed. The clip
 * that follows it on the same frame takes that change over where it stands. If it began with its
 * final values instead, the splice would click. */
#pragma once

#include "mix/voice.h"
#include "model/node.h"

/* What an ending clip leaves for the next. */
struct splice {
    uint64_t play_serial;
    const struct node_def *def;
    int64_t frame;
    struct playhead speed;
    const struct voice *voice; /* Read this through splice_voice(). */
    uint64_t voice_serial;
    struct glide voice_fade; /* The voice may still have been fading in. */

    /* The clip would have been heading for these now. Any difference is the next clip's own. */
    struct voice_params params;
    int64_t step;
};

/* The ring is large enough for the stems of a piece of music that are all spliced at once. */
struct splices {
    struct splice ring[16];
    uint32_t next;
};

static inline void splices_add(struct splices *splices, const struct splice *splice)
{
    splices->ring[splices->next++ % COUNT_OF(splices->ring)] = *splice;
}

/* Returns the splice that an earlier pass of the same node left on this frame. Failing that, it
 * returns the play's latest on this frame, or NULL. */
static inline const struct splice *splices_find(const struct splices *splices, int64_t frame,
                                                uint64_t play_serial, const struct node_def *def)
{
    const struct splice *latest = NULL;
    for (uint32_t age = 1; age <= COUNT_OF(splices->ring); age++) {
        const struct splice *splice =
            &splices->ring[(splices->next - age) % COUNT_OF(splices->ring)];
        if (splice->frame != frame)
            break;
        if (splice->play_serial != play_serial)
            continue;
        if (splice->def == def)
            return splice;
        latest = latest ? latest : splice;
    }
    return latest;
}

/* Returns NULL if there is no splice, if its clip was virtual, or if its voice has been freed. */
static inline const struct voice *splice_voice(const struct splice *splice)
{
    bool has_voice = splice && splice->voice && splice->voice->serial == splice->voice_serial;
    return has_voice ? splice->voice : NULL;
}
