#include "server/watch/watcher.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/folder.h"
#include "os/log.h"
#include "server/watch/scan.h"

/* A watch on a file reports nothing after one save by rename, so only folders are watched. */
struct watch {
    uv_fs_event_t handle;
    struct watch *next;
    uint32_t folder; /* This is the folder's id in the watcher's scan. */
};

struct watcher {
    uv_timer_t timer;
    uint64_t deadline; /* The deadline holds while the timer runs. */
    void (*changed)(void *context);
    void *context;
    struct arena arena;
    struct names ignored;

    struct dependencies *next_dependencies; /* The next scan takes these, unless they are NULL. */
    struct scan scan;
    struct watch *watches;
    bool has_warned, is_closed;

    /* The remaining members belong to the worker while it scans. */
    uv_work_t work;
    bool is_scanning;
    bool is_checking; /* The scan checks that nothing happened before the watches were in place. */
    struct dependencies *dependencies;
    struct scan fresh;
    bool is_whole;
};

static void start_scan(struct watcher *watcher, bool is_checking);

static void warn_out_of_memory(void)
{
    log_warning("out of memory, so changes to the project's files may go unnoticed");
}

static void free_dependencies(struct dependencies *dependencies)
{
    if (dependencies)
        arena_free(&dependencies->arena);
    free(dependencies);
}

static void on_quiet(uv_timer_t *timer)
{
    struct watcher *watcher = timer->data;
    if (watcher->is_scanning)
        uv_timer_start(timer, on_quiet, WATCHER_QUIET_MS / 10, 0);
    else
        start_scan(watcher, false);
}

static void wait_for_quiet(struct watcher *watcher)
{
    uint64_t now = uv_now(watcher->timer.loop);
    if (!uv_is_active((uv_handle_t *)&watcher->timer))
        watcher->deadline = now + WATCHER_LONGEST_WAIT_MS;
    else if (now + WATCHER_QUIET_MS > watcher->deadline)
        return;
    uv_timer_start(&watcher->timer, on_quiet, WATCHER_QUIET_MS, 0);
}

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status)
{
    (void)events;
    struct watcher *watcher = handle->data;
    const struct watch *watch = CONTAINER_OF(handle, struct watch, handle);
    if (status < 0 || !name || scan_is_relevant(&watcher->scan, watch->folder, name))
        wait_for_quiet(watcher);
}

static void free_watch(uv_handle_t *handle)
{
    free(CONTAINER_OF(handle, struct watch, handle));
}

static void close_watches(struct watch *watches)
{
    for (struct watch *watch = watches; watch; watch = watch->next)
        uv_close((uv_handle_t *)&watch->handle, free_watch);
}

static int add_watch(struct watcher *watcher, uint32_t folder)
{
    struct watch *watch = malloc(sizeof *watch);
    if (!watch)
        return UV_ENOMEM;
    *watch = (struct watch){.handle.data = watcher, .next = watcher->watches, .folder = folder};
    watcher->watches = watch;
    uv_fs_event_init(watcher->timer.loop, &watch->handle);
    return uv_fs_event_start(&watch->handle, on_event, watcher->scan.folders.texts[folder], 0);
}

static void warn_once(struct watcher *watcher, const char *folder, int error)
{
    const char *cause = error == UV_ENOSPC ? "fs.inotify.max_user_watches is too low"
                        : error == UV_EMFILE
                            ? "fs.inotify.max_user_instances or the limit on open files is too low"
                            : uv_strerror(error);
    if (!watcher->has_warned)
        log_warning("cannot watch %s: %s; after a save, send /reload or SIGHUP", folder, cause);
    watcher->has_warned = true;
}

/* All watches are made anew, as a folder may be another one by the same name. The old ones end
 * last, so that there is no gap. */
static void replace_watches(struct watcher *watcher)
{
    struct watch *old = watcher->watches;
    watcher->watches = NULL;
    for (uint32_t id = 0; id < watcher->scan.folders.count; id++) {
        int error = add_watch(watcher, id);
        if (error && error != UV_ENOENT && error != UV_ENOTDIR && error != UV_EACCES &&
            error != UV_ELOOP)
            warn_once(watcher, watcher->scan.folders.texts[id], error);
    }
    close_watches(old);
}

static void free_when_idle(struct watcher *watcher)
{
    if (!watcher->is_closed || watcher->is_scanning)
        return;
    free_dependencies(watcher->next_dependencies);
    free_dependencies(watcher->dependencies);
    arena_free(&watcher->scan.arena);
    arena_free(&watcher->fresh.arena);
    arena_free(&watcher->arena);
    free(watcher);
}

static void make_scan(uv_work_t *work)
{
    struct watcher *watcher = work->data;
    watcher->is_whole = scan_make(&watcher->fresh, watcher->dependencies, &watcher->ignored);
}

static void take_scan(uv_work_t *work, int status)
{
    (void)status; /* No scan is ever cancelled. */
    struct watcher *watcher = work->data;
    watcher->is_scanning = false;
    if (uv_is_closing((uv_handle_t *)&watcher->timer)) {
        free_when_idle(watcher);
        return;
    }
    if (!watcher->is_whole) {
        warn_out_of_memory();
        return;
    }
    bool is_settled = watcher->is_checking && scan_has_same_shape(&watcher->fresh, &watcher->scan);
    arena_free(&watcher->scan.arena);
    watcher->scan = watcher->fresh;
    watcher->fresh = (struct scan){0};
    if (!is_settled)
        replace_watches(watcher);
    if (watcher->scan.has_changed)
        watcher->changed(watcher->context);
    else if (!is_settled)
        start_scan(watcher, true);
}

static void take_next_dependencies(struct watcher *watcher)
{
    struct dependencies *next = watcher->next_dependencies;
    watcher->next_dependencies = NULL;
    if (next && next->is_addition && watcher->dependencies) {
        if (!dependencies_add_all(watcher->dependencies, next))
            warn_out_of_memory();
        free_dependencies(next);
    } else if (next) {
        free_dependencies(watcher->dependencies);
        watcher->dependencies = next;
    }
}

static void start_scan(struct watcher *watcher, bool is_checking)
{
    take_next_dependencies(watcher);
    arena_free(&watcher->fresh.arena);
    watcher->fresh = (struct scan){0};
    watcher->is_scanning = true;
    watcher->is_checking = is_checking;
    uv_queue_work(watcher->timer.loop, &watcher->work, make_scan, take_scan);
}

struct watcher *watcher_create(uv_loop_t *loop, void (*changed)(void *context), void *context)
{
    struct watcher *watcher = calloc(1, sizeof *watcher);
    if (!watcher)
        return NULL;
    uv_timer_init(loop, &watcher->timer);
    watcher->timer.data = watcher->work.data = watcher;
    watcher->changed = changed;
    watcher->context = context;
    return watcher;
}

void watcher_ignore(struct watcher *watcher, const char *path)
{
    char here[PATH_MAX] = "", whole[2 * PATH_MAX];
    if (path[0] != '/' && !folder_current(here))
        return;
    snprintf(whole, sizeof whole, "%s/%s", here, path);
    if (names_intern(&watcher->ignored, &watcher->arena, whole) == NO_ID)
        warn_out_of_memory();
}

void watcher_follow(struct watcher *watcher, const struct dependencies *dependencies)
{
    if (dependencies->is_addition && watcher->next_dependencies) {
        if (!dependencies_add_all(watcher->next_dependencies, dependencies))
            warn_out_of_memory();
        return;
    }
    struct dependencies *copy = calloc(1, sizeof *copy);
    if (!copy || !dependencies_add_all(copy, dependencies)) {
        free_dependencies(copy);
        warn_out_of_memory();
        return;
    }
    free_dependencies(watcher->next_dependencies);
    copy->is_addition = dependencies->is_addition;
    watcher->next_dependencies = copy;
    wait_for_quiet(watcher);
}

static void on_closed(uv_handle_t *timer)
{
    struct watcher *watcher = timer->data;
    watcher->is_closed = true;
    free_when_idle(watcher);
}

void watcher_close(struct watcher *watcher)
{
    if (!watcher)
        return;
    close_watches(watcher->watches);
    uv_close((uv_handle_t *)&watcher->timer, on_closed);
}
