#include "os/files.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static enum file_type type_of(mode_t mode)
{
    return S_ISREG(mode)    ? FILE_REGULAR
           : S_ISDIR(mode)  ? FILE_FOLDER
           : S_ISLNK(mode)  ? FILE_LINK
           : S_ISFIFO(mode) ? FILE_PIPE
                            : FILE_OTHER;
}

static struct file_status convert(const struct stat *status)
{
    return (struct file_status){
        type_of(status->st_mode),  status->st_mode, status->st_dev, status->st_ino,
        (uint64_t)status->st_size, status->st_mtim, status->st_ctim};
}

struct file_status file_status(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? convert(&status) : (struct file_status){0};
}

struct file_status file_link_status(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 ? convert(&status) : (struct file_status){0};
}

struct file_status file_descriptor_status(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 ? convert(&status) : (struct file_status){0};
}

bool file_is_readable(const char *path)
{
    return access(path, R_OK) == 0;
}

bool file_is_writable(const char *path)
{
    return access(path, W_OK) == 0;
}

bool file_is_executable(const char *path)
{
    return access(path, X_OK) == 0;
}

int file_read_link(const char *path, char target[PATH_MAX])
{
    return (int)readlink(path, target, PATH_MAX);
}

bool file_real_path(const char *path, char real[PATH_MAX])
{
    return realpath(path, real) != NULL;
}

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

static bool are_one_file(struct file_status a, struct file_status b)
{
    return a.type != FILE_MISSING && b.type != FILE_MISSING && a.device == b.device &&
           a.inode == b.inode;
}

bool file_is_same(const char *a, const char *b)
{
    struct file_status status_a = file_status(a), status_b = file_status(b);
    if (status_a.type != FILE_MISSING || status_b.type != FILE_MISSING)
        return are_one_file(status_a, status_b);
    char real_a[PATH_MAX], real_b[PATH_MAX];
    return file_resolve(a, real_a) && file_resolve(b, real_b) && strcmp(real_a, real_b) == 0;
}

bool file_is_open_as(const char *path, int descriptor)
{
    return are_one_file(file_status(path), file_descriptor_status(descriptor));
}

bool file_name_matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, 0) == 0;
}

bool file_name_matches_visibly(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_PERIOD) == 0;
}
