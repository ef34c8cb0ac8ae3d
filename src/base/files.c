#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool join(char joined[PATH_MAX], const char *folder, const char *name)
{
    errno = ENAMETOOLONG;
    return snprintf(joined, PATH_MAX, "%s/%s", strcmp(folder, "/") == 0 ? "" : folder, name) <
           PATH_MAX;
}

/* Only a missing file is resolved by hand. A circle of links fails realpath() with another error,
 * so following a broken link always ends. */
bool file_resolve(const char *path, char real[PATH_MAX])
{
    if (realpath(path, real))
        return true;
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (errno != ENOENT || !name[0])
        return false;

    char typed[PATH_MAX], folder[PATH_MAX], target[PATH_MAX] = "";
    snprintf(typed, sizeof typed, "%.*s.", (int)(name - path), path);
    if (!realpath(typed, folder) || !join(real, folder, name))
        return false;
    if (readlink(real, target, sizeof target - 1) < 0)
        return true;
    return target[0] == '/' ? file_resolve(target, real)
                            : join(typed, folder, target) && file_resolve(typed, real);
}

static bool have_one_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool file_is_same(const char *a, const char *b)
{
    struct stat status_a, status_b;
    bool a_exists = stat(a, &status_a) == 0, b_exists = stat(b, &status_b) == 0;
    if (a_exists || b_exists)
        return a_exists && b_exists && have_one_inode(&status_a, &status_b);
    char real_a[PATH_MAX], real_b[PATH_MAX];
    return file_resolve(a, real_a) && file_resolve(b, real_b) && strcmp(real_a, real_b) == 0;
}

bool file_is_open_as(const char *path, int descriptor)
{
    struct stat named, opened;
    return stat(path, &named) == 0 && fstat(descriptor, &opened) == 0 &&
           have_one_inode(&named, &opened);
}

size_t file_read_start(const char *path, void *bytes, size_t size)
{
    memset(bytes, 0, size);
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return 0;
    ssize_t got = read(descriptor, bytes, size);
    close(descriptor);
    return got > 0 ? (size_t)got : 0;
}
