#include "foleyd/files/result_file.h"

#include <errno.h>
#include <string.h>

#include "os/descriptor.h"
#include "os/files.h"
#include "os/log.h"

static bool succeeded(const struct result_file *file, int error)
{
    if (error)
        log_error("cannot write %s: %s", file->path, strerror(error));
    return !error;
}

bool result_file_open(struct result_file *file, const char *path)
{
    enum file_type type = file_status(path).type;
    file->path = path;
    file->is_in_place =
        type != FILE_MISSING && (type != FILE_REGULAR || file_is_open_as(path, STANDARD_OUTPUT));
    if (file->is_in_place) {
        file->descriptor = file_open_to_write(path, true);
        return succeeded(file, file->descriptor < 0 ? errno : 0);
    }
    /* As with any write, a link is followed and a read-only file is refused. */
    char real[PATH_MAX];
    bool is_writable = file_resolve(path, real) && (file_is_writable(real) || errno == ENOENT);
    if (!succeeded(file, is_writable ? replacement_begin(&file->replacement, real) : errno))
        return false;
    file->descriptor = file->replacement.descriptor;
    return true;
}

bool result_file_close(struct result_file *file, bool is_whole)
{
    if (file->is_in_place)
        return succeeded(file, file_close(file->descriptor) ? 0 : errno) && is_whole;
    if (is_whole)
        return succeeded(file, replacement_commit(&file->replacement));
    replacement_cancel(&file->replacement);
    return false;
}
