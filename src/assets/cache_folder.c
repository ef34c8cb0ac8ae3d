#include "assets/cache_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "assets/stream.h"
#include "base/macros.h"

#define WHOLE_ENDING ".pages"
#define TEMPORARY_ENDING ".part"

/* Far longer than a writer takes from making its file to locking it. */
enum { LOCKING_SECONDS = 60 };

struct cached_file {
    const char *name;
    struct timespec used;
    uint64_t bytes;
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

static bool folders_make(const char *folder, mode_t mode)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/", folder);
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = access(path, F_OK) == 0 || mkdir(path, mode) == 0 || errno == EEXIST;
        *slash = '/';
    }
    return made;
}

int cache_open_temporary(const struct cache *cache, char path[PATH_MAX])
{
    if (!cache->folder[0]) {
        errno = ENOENT;
        return -1;
    }
    snprintf(path, PATH_MAX, "%s/XXXXXX" TEMPORARY_ENDING, cache->folder);
    if (!folders_make(cache->folder, 0700))
        return -1;
    int descriptor = mkostemps(path, strlen(TEMPORARY_ENDING), O_CLOEXEC);
    if (descriptor >= 0)
        flock(descriptor, LOCK_EX);
    return descriptor;
}

static bool ends_in(const char *name, const char *ending)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ending) == 0;
}

static int is_ours(const struct dirent *entry)
{
    return ends_in(entry->d_name, WHOLE_ENDING) || ends_in(entry->d_name, TEMPORARY_ENDING);
}

/* A writer locks its file before it writes, and the lock dies with it. */
static void delete_if_abandoned(int folder, const char *name, const struct stat *status)
{
    if (status->st_size == 0 && time(NULL) - status->st_mtime < LOCKING_SECONDS)
        return;
    int descriptor = openat(folder, name, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_SH | LOCK_NB) == 0)
        unlinkat(folder, name, 0);
    close(descriptor);
}

static int compare_inodes(const void *first, const void *second)
{
    const ino_t *a = first, *b = second;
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

static void trim(int folder, struct dirent **entries, int entry_count, const ino_t *in_use,
                 size_t in_use_count)
{
    struct cached_file *spare = calloc((size_t)entry_count + 1, sizeof *spare);
    if (!spare)
        return;
    size_t spare_count = 0;
    uint64_t total = 0;
    for (int i = 0; i < entry_count; i++) {
        const char *name = entries[i]->d_name;
        struct stat status;
        if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode))
            continue;
        if (ends_in(name, TEMPORARY_ENDING)) {
            delete_if_abandoned(folder, name, &status);
            continue;
        }
        total += (uint64_t)status.st_size;
        if (!bsearch(&status.st_ino, in_use, in_use_count, sizeof *in_use, compare_inodes))
            spare[spare_count++] = (struct cached_file){name, status.st_mtim, status.st_size};
    }
    qsort(spare, spare_count, sizeof *spare, compare_use);
    for (size_t i = 0; i < spare_count && total > CACHE_MAX_BYTES; i++) {
        unlinkat(folder, spare[i].name, 0);
        total -= spare[i].bytes;
    }
    free(spare);
}

void cache_trim(const struct cache *cache, const struct clip *const *clips, size_t clip_count)
{
    ino_t *in_use = calloc(clip_count + 1, sizeof *in_use);
    if (!in_use)
        return;
    size_t in_use_count = 0;
    for (size_t i = 0; i < clip_count; i++) {
        if (clip_is_streamed(clips[i]))
            in_use[in_use_count++] = clips[i]->stream->inode;
    }
    qsort(in_use, in_use_count, sizeof *in_use, compare_inodes);

    int folder = open(cache->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct dirent **entries = NULL;
    int entry_count = folder < 0 ? 0 : scandir(cache->folder, &entries, is_ours, NULL);
    if (entry_count > 0)
        trim(folder, entries, entry_count, in_use, in_use_count);
    for (int i = 0; i < entry_count; i++)
        free(entries[i]);
    free(entries);
    if (folder >= 0)
        close(folder);
    free(in_use);
}
