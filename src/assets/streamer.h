/* Reads the pages of streams that the engine asks for. Live, it has threads of its own, so nothing
 * that the control side does can starve a stream. All calls are for one other thread. */
#pragma once

#include <stdbool.h>

#include "link/link.h"
#include "model/model.h"

/* Live, a request waits while this much is in memory. */
enum { STREAMER_MAX_BYTES = 256 << 20 };

/* Borrows the link. NULL if memory runs out. */
struct streamer *streamer_create(struct link *link, const struct model *model);
/* The engine must have stopped, and its models must still be there. */
void streamer_free(struct streamer *streamer);

/* Starts its threads. False, with the cause logged, on failure. */
bool streamer_start(struct streamer *streamer);

/* Offline, in place of threads: reads all that has been asked for. */
void streamer_fill(struct streamer *streamer);

/* Must come before the engine is given the model. */
void streamer_add_model(struct streamer *streamer, const struct model *model);

/* Must come before a model that the engine has had is freed. */
void streamer_take_requests(struct streamer *streamer);

/* While nothing plays, the threads look for requests less often, to save power. */
void streamer_set_playing(struct streamer *streamer, bool is_playing);
