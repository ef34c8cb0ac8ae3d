#include "assets/cache_folder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "assets/stream.h"
#include "base/macros.h"
#include "os/descriptor.h"
#include "os/folder.h"

#define WHOLE_ENDING ".pages"
#define TEMPORARY_ENDING ".part"

/* A writer takes far less than this from making its file to locking it. */
enum { LOCKING_SECONDS = 60 };

struct cached_file {
    char *path;
    struct timespec used;
    uint64_t bytes;
};

/* The files that may be deleted, and the size of the whole cache. */
struct cache_contents {
    struct cached_file *unused;
    size_t count, capacity;
    uint64_t total_bytes;
};

void cache_locate(struct cache *cache)
{
    const char *base = getenv("XDG_CACHE_HOME"), *below = "";
    if (!base || base[0] != '/') {
        base = getenv("HOME");
        below = "/.cache";
    }
    if (!base || base[0] != '/' ||
        snprintf(cache->folder, sizeof cache->folder, "%s%s/foleyd", base, below) >=
            (int)sizeof cache->folder)
        cache->folder[0] = '\0';
}

void cache_path(const struct cache *cache, uint64_t key, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%016" PRIx64 WHOLE_ENDING, cache->folder, key);
}

int cache_open_temporary(const struct cache *cache, char path[PATH_MAX])
{
    if (!cache->folder[0]) {
        errno = ENOENT;
        return -1;
    }
    snprintf(path, PATH_MAX, "%s/XXXXXX" TEMPORARY_ENDING, cache->folder);
    return folder_make(cache->folder, 0700) ? file_create_locked(path, strlen(TEMPORARY_ENDING))
                                            : -1;
}

static bool ends_in(const char *name, const char *ending)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ending) == 0;
}

/* A writer locks its file before it writes, and the lock dies with the writer. */
static void delete_if_abandoned(const char *path, const struct file_status *status)
{
    if (status->size > 0 || time(NULL) - status->modified.tv_sec >= LOCKING_SECONDS)
        file_delete_if_unlocked(path);
}

static int compare_inodes(const void *first, const void *second)
{
    const uint64_t *a = first, *b = second;
    return COMPARE(*a, *b);
}

static int compare_use(const void *first, const void *second)
{
    const struct timespec *a = &((const struct cached_file *)first)->used;
    const struct timespec *b = &((const struct cached_file *)second)->used;
    if (a->tv_sec != b->tv_sec)
        return COMPARE(a->tv_sec, b->tv_sec);
    return COMPARE(a->tv_nsec, b->tv_nsec);
}

/* If memory runs out the file is left off the list, and so stays. */
static void add_unused(struct cache_contents *contents, const char *path,
                       const struct file_status *status)
{
    if (contents->count == contents->capacity) {
        size_t capacity = 2 * contents->capacity + 16;
        struct cached_file *larger = realloc(contents->unused, capacity * sizeof *larger);
        if (!larger)
            return;
        contents->unused = larger;
        contents->capacity = capacity;
    }
    size_t size = strlen(path) + 1;
    char *copy = malloc(size);
    if (copy)
        contents->unused[contents->count++] =
            (struct cached_file){memcpy(copy, path, size), status->modified, status->size};
}

/* `in_use` is a sorted array of inodes. Abandoned temporary files are deleted on the way. */
static struct cache_contents scan(const struct cache *cache, const uint64_t *in_use,
                                  size_t in_use_count)
{
    struct cache_contents contents = {0};
    struct folder *folder = folder_open(cache->folder);
    if (!folder)
        return contents;
    for (const char *name; (name = folder_next(folder));) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%s/%s", cache->folder, name) >= (int)sizeof path)
            continue;
        struct file_status status = file_link_status(path);
        if (status.type == FILE_REGULAR && ends_in(name, TEMPORARY_ENDING))
            delete_if_abandoned(path, &status);
        if (status.type != FILE_REGULAR || !ends_in(name, WHOLE_ENDING))
            continue;
        contents.total_bytes += status.size;
        if (!bsearch(&status.inode, in_use, in_use_count, sizeof *in_use, compare_inodes))
            add_unused(&contents, path, &status);
    }
    folder_close(folder);
    return contents;
}

void cache_trim(const struct cache *cache, const struct clip *const *clips, size_t clip_count)
{
    uint64_t *in_use = calloc(clip_count + 1, sizeof *in_use);
    if (!in_use)
        return;
    size_t in_use_count = 0;
    for (size_t i = 0; i < clip_count; i++) {
        if (clip_is_streamed(clips[i]))
            in_use[in_use_count++] = clips[i]->stream->inode;
    }
    qsort(in_use, in_use_count, sizeof *in_use, compare_inodes);
    struct cache_contents contents = scan(cache, in_use, in_use_count);
    free(in_use);

    if (contents.count > 0)
        qsort(contents.unused, contents.count, sizeof *contents.unused, compare_use);
    for (size_t i = 0; i < contents.count; i++) {
        if (contents.total_bytes > CACHE_MAX_BYTES) {
            remove(contents.unused[i].path);
            contents.total_bytes -= contents.unused[i].bytes;
        }
        free(contents.unused[i].path);
    }
    free(contents.unused);
}
