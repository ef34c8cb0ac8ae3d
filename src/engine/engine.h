/* The engine owns everything that moves in time. It knows no device and no socket: commands come
 * in over the link, and whoever calls engine_render() gets the next block. */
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
};

/* Takes all the memory that it will ever use, but for what comes with each version, and borrows
 * the link. NULL if memory runs out. */
struct engine *engine_create(const struct model *model, struct link *link,
                             const struct engine_options *options);
void engine_free(struct engine *engine);

/* The one that it begins with. Whoever made the engine must see that it is freed. */
struct model_version *engine_first_version(const struct engine *engine);

/* Audio thread. Writes one block, interleaved. */
void engine_render(struct engine *engine, float *out);

/* The same in its two halves. The first runs the block's commands and asks for the pages of streams
 * that it will need; a caller who can wait has them read before the second, which mixes. */
void engine_advance(struct engine *engine);
void engine_mix(struct engine *engine, float *out);

/* For one other thread to call often, while the engine runs. It readies the memory that a growing
 * scene will need. */
void engine_warm(struct engine *engine);

/* Between blocks: whether any sound or tail reaches the master bus, even between two echoes. */
bool engine_is_sounding(const struct engine *engine);

/* Between blocks: whether there are plays, and none will end by itself. While actions post in a
 * circle, the plays that were posted after the frame of the last message count as part of that. */
bool engine_has_only_endless_plays(const struct engine *engine, int64_t last_message);

/* How many frames late the output is, for the limiter's look-ahead. */
uint32_t engine_delay(const struct engine *engine);
