/* The engine owns everything that moves in time. It knows no device and no socket: commands come in
 * over the link, and whoever calls engine_render() gets the next block. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "dsp/simd/kernels.h"
#include "link/link.h"
#include "link/model_version.h"
#include "model/model.h"

enum { ENGINE_MAX_CHANNELS = 64 };

struct engine_options {
    const struct kernels *kernels;
    uint64_t seed;
    bool is_live; /* Blocks have a deadline, so a burst of messages is spread over several. */
};

/* Takes all the memory that the engine will ever use, except what comes with each version of the
 * project. It borrows the link. Returns NULL if memory runs out. */
struct engine *engine_create(const struct model *model, struct link *link,
                             const struct engine_options *options);
void engine_free(struct engine *engine);

/* Returns the version that the engine begins with. Its creator must see that this is freed. */
struct model_version *engine_first_version(const struct engine *engine);

/* Makes headphones for this engine from a SOFA file, or with NULL from the default one. Any thread
 * but the audio thread may call it, at any time. On failure it writes the cause and returns NULL.
 */
struct headphones *engine_load_headphones(const struct engine *engine, const char *path,
                                          char *cause, size_t size);

/* Borrows the headphones and turns them on, before the first block. */
void engine_start_on_headphones(struct engine *engine, struct headphones *headphones);

/* Writes one block, interleaved. This is the audio thread's one call. */
void engine_render(struct engine *engine, float *out);

/* These are the two halves of engine_render(). The first runs the block's commands, and asks for
 * the pages of streams. A caller that can wait has those read before the second half mixes. */
void engine_advance(struct engine *engine);
void engine_mix(struct engine *engine, float *out);

/* Maps the memory that a growing scene will need, with so many plays living or on their way. One
 * other thread should call this often. */
void engine_warm(struct engine *engine, size_t plays);

/* Between blocks, this says whether any sound or tail reaches the master, even between two echoes.
 */
bool engine_is_sounding(const struct engine *engine);

/* Between blocks, this says whether there are plays and none will end by itself. While actions post
 * in a cycle, the plays that were posted after the frame `last_message` count as part of the cycle.
 */
bool engine_has_only_endless_plays(const struct engine *engine, int64_t last_message);

/* Returns how many frames late the output is, because of the limiter's look-ahead. */
uint32_t engine_delay(const struct engine *engine);
