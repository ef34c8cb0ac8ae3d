/* Keeps the project's audio in memory, within a budget, and reads the pages that the engine asks
 * for. In the daemon the streamer has threads of its own, so nothing that the control side does can
 * starve a stream. One thread creates, starts and frees it, and any but the audio thread may make
 * the other calls. */
#pragma once

#include "assets/clip_file.h"
#include "assets/page_store.h"

/* Borrows the queue and the clock. Returns NULL if memory runs out. */
struct streamer *streamer_create(struct pages *pages, struct store_clock clock);
/* The engine must have stopped, and every group must have been removed. */
void streamer_free(struct streamer *streamer);

/* Starts the reader threads. On failure it logs the cause and returns false. */
bool streamer_start(struct streamer *streamer);

/* Does all that the threads would have to do now. Offline, this stands in for them. */
void streamer_fill(struct streamer *streamer);

/* Reads all that is due, on every core, before the threads are started. `progress` may be NULL. */
void streamer_read_due(struct streamer *streamer, clip_progress *progress, void *context);

/* The streamer keeps the pages of the groups that have been added and not yet removed, with the
 * same `preload`. Each run of such changes ends with a commit, which gives the budget in bytes. */
void streamer_add(struct streamer *streamer, const struct clip_group *group, enum preload preload);
void streamer_remove(struct streamer *streamer, const struct clip_group *group,
                     enum preload preload);
void streamer_commit(struct streamer *streamer, size_t budget);

/* A group is loaded once its due pages have been read, or have failed. The second call blocks until
 * it is. */
bool streamer_has_loaded(struct streamer *streamer, const struct clip_group *group);
void streamer_await(struct streamer *streamer, const struct clip_group *group);

/* Has the group's clips read now, as if they had just been played. */
void streamer_request(struct streamer *streamer, const struct clip_group *group);

/* Returns the bytes of audio in memory. */
size_t streamer_bytes(struct streamer *streamer);

/* To save power, the threads look for the engine's requests less often while nothing plays. */
void streamer_set_playing(struct streamer *streamer, bool is_playing);
