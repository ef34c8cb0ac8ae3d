/* Notices when the files that a load read have changed. The system's events only say when to look.
 * What counts is whether the disk differs from what the load saw, so a save is never lost between
 * the two, and a file that comes and goes is no change. */
#pragma once

#include <uv.h>

#include "load/files/dependencies.h"

enum { WATCHER_QUIET_MS = 100, WATCHER_LONGEST_WAIT_MS = 1000 };

struct watcher;

/* `changed` is called on the loop, once the files have been quiet or the longest wait is over.
 * Returns NULL if memory runs out. */
struct watcher *watcher_create(uv_loop_t *loop, void (*changed)(void *context), void *context);

/* Ignores a file or a folder that the daemon itself writes, which need not exist yet. What such a
 * folder holds still counts. Call this only before the loop runs. */
void watcher_ignore(struct watcher *watcher, const char *path);

/* Watches a copy of these files in place of the earlier ones. */
void watcher_follow(struct watcher *watcher, const struct dependencies *dependencies);

/* The watcher may be NULL. The loop must run once more to free it. */
void watcher_close(struct watcher *watcher);
