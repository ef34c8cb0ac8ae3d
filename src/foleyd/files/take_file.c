#include "foleyd/files/take_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "os/log.h"

static bool fail(const char *path)
{
    log_error("cannot write %s: %s", path, strerror(errno));
    return false;
}

/* An empty file, a device or a pipe. */
static bool is_used_as_it_is(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || status.st_size == 0);
}

bool take_file_is_writable(const char *path)
{
    char real[PATH_MAX];
    if (is_used_as_it_is(path))
        return access(path, W_OK) == 0 || fail(path);
    if (!file_resolve(path, real))
        return fail(path);
    strrchr(real, '/')[1] = '\0';
    return access(real, W_OK) == 0 || fail(path);
}

/* take.wav becomes take.1.wav, or the first such name that is free. */
static bool rename_earlier(struct take_file *file, const char *reserved)
{
    const char *name = strrchr(file->real, '/') + 1, *dot = strrchr(name, '.');
    const char *suffix = dot && dot > name ? dot : name + strlen(name);
    char numbered[PATH_MAX];
    struct stat status;
    unsigned number = 0;
    do {
        errno = ENAMETOOLONG;
        if (snprintf(numbered, sizeof numbered, "%.*s.%u%s", (int)(suffix - file->real), file->real,
                     ++number, suffix) >= PATH_MAX)
            return false;
    } while ((reserved && file_is_same(numbered, reserved)) || lstat(numbered, &status) == 0);
    if (errno != ENOENT || rename(file->real, numbered) != 0)
        return false;
    memcpy(file->earlier, numbered, sizeof numbered);
    return true;
}

static void restore_earlier(const struct take_file *file)
{
    if (file->earlier[0] && rename(file->earlier, file->real) != 0)
        log_warning("the earlier %s stays at %s: %s", file->real, file->earlier, strerror(errno));
}

static int create(struct take_file *file, const char *path, const char *reserved)
{
    file->is_created = true;
    if (!file_resolve(path, file->real) ||
        (access(file->real, F_OK) == 0 && !rename_earlier(file, reserved)))
        return -1;
    return open(file->real, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

bool take_file_open(struct take_file *file, const char *path, const char *reserved)
{
    *file = (struct take_file){0};
    file->descriptor =
        is_used_as_it_is(path) ? open(path, O_WRONLY | O_CLOEXEC) : create(file, path, reserved);
    if (file->descriptor < 0) {
        fail(path);
        restore_earlier(file);
        return false;
    }
    file->path = path;
    return true;
}

void take_file_keep(struct take_file *file)
{
    if (!file->path)
        return;
    if (file->earlier[0])
        log_info("the earlier %s is now %s", file->path, strrchr(file->earlier, '/') + 1);
    close(file->descriptor);
    file->path = NULL;
}

void take_file_undo(struct take_file *file)
{
    if (!file->path)
        return;
    if (file->is_created)
        unlink(file->real);
    else if (ftruncate(file->descriptor, 0) != 0 && errno != EINVAL) /* as a device answers */
        fail(file->path);
    restore_earlier(file);
    close(file->descriptor);
    file->path = NULL;
}
