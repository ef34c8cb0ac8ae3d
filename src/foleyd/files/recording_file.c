#include "foleyd/files/recording_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "os/descriptor.h"
#include "os/files.h"
#include "os/log.h"

static bool fail(const char *path)
{
    log_error("cannot write %s: %s", path, strerror(errno));
    return false;
}

/* Whether the path is an empty file, a device or a pipe. */
static bool is_used_as_it_is(const char *path)
{
    struct file_status status = file_status(path);
    return status.type != FILE_MISSING && (status.type != FILE_REGULAR || status.size == 0);
}

bool recording_file_is_writable(const char *path)
{
    char real[PATH_MAX];
    if (is_used_as_it_is(path))
        return file_is_writable(path) || fail(path);
    if (!file_resolve(path, real))
        return fail(path);
    strrchr(real, '/')[1] = '\0';
    return file_is_writable(real) || fail(path);
}

/* take.wav becomes take.1.wav, or the first such name that is free. */
static bool rename_earlier(struct recording_file *file, const char *reserved)
{
    const char *name = strrchr(file->real, '/') + 1, *dot = strrchr(name, '.');
    const char *suffix = dot && dot > name ? dot : name + strlen(name);
    char numbered[PATH_MAX];

    unsigned number = 0;
    do {
        errno = ENAMETOOLONG;
        if (snprintf(numbered, sizeof numbered, "%.*s.%u%s", (int)(suffix - file->real), file->real,
                     ++number, suffix) >= PATH_MAX)
            return false;
    } while ((reserved && file_is_same(numbered, reserved)) ||
             file_link_status(numbered).type != FILE_MISSING);
    if (errno != ENOENT || rename(file->real, numbered) != 0)
        return false;
    memcpy(file->earlier, numbered, sizeof numbered);
    return true;
}

static void restore_earlier(const struct recording_file *file)
{
    if (file->earlier[0] && rename(file->earlier, file->real) != 0)
        log_warning("the earlier %s stays at %s: %s", file->real, file->earlier, strerror(errno));
}

static int create(struct recording_file *file, const char *path, const char *reserved)
{
    file->is_created = true;
    if (!file_resolve(path, file->real) ||
        (file_status(file->real).type != FILE_MISSING && !rename_earlier(file, reserved)))
        return -1;
    return file_create(file->real);
}

bool recording_file_open(struct recording_file *file, const char *path, const char *reserved)
{
    *file = (struct recording_file){0};
    file->descriptor =
        is_used_as_it_is(path) ? file_open_to_write(path, false) : create(file, path, reserved);
    if (file->descriptor < 0) {
        fail(path);
        restore_earlier(file);
        return false;
    }
    file->path = path;
    return true;
}

void recording_file_keep(struct recording_file *file)
{
    if (!file->path)
        return;
    if (file->earlier[0])
        log_info("the earlier %s is now %s", file->path, strrchr(file->earlier, '/') + 1);
    file_close(file->descriptor);
    file->path = NULL;
}

void recording_file_undo(struct recording_file *file)
{
    if (!file->path)
        return;
    if (file->is_created)
        remove(file->real);
    else if (!file_truncate(file->descriptor, 0) && errno != EINVAL) /* A device gives EINVAL. */
        fail(file->path);
    restore_earlier(file);
    file_close(file->descriptor);
    file->path = NULL;
}
