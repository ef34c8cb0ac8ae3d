/* Reads the pages that the engine asks for. In the daemon the streamer has threads of its own, so
 * nothing that the control side does can starve a stream. One thread makes all of these calls. */
#pragma once

#include <stdbool.h>

#include "assets/pages.h"

/* Once the threads have started, a request waits while this much is in memory. */
enum { STREAMER_MAX_BYTES = 256 << 20 };

/* Borrows the queue and the clock, which the engine advances by `rate` frames a second. Returns
 * NULL if memory runs out. */
struct streamer *streamer_create(struct pages *pages, const _Atomic int64_t *clock, uint32_t rate);
/* The engine must have stopped. */
void streamer_free(struct streamer *streamer);

/* Starts the reader threads. On failure it logs the cause and returns false. */
bool streamer_start(struct streamer *streamer);

/* Reads all that has been asked for. Offline rendering calls this instead of starting threads. */
void streamer_fill(struct streamer *streamer);

/* To save power, the threads look for requests less often while nothing plays, and not at all
 * until a streamed clip exists. So this must be called after clips have been loaded, too. */
void streamer_set_playing(struct streamer *streamer, bool is_playing);
