#include "load/saving/file_replacement.h"

#include <errno.h>
#include <string.h>

#include "load/files/paths.h"
#include "load/files/project_files.h"
#include "os/descriptor.h"
#include "os/files.h"
#include "os/replacement.h"

enum { ANY_WRITE_PERMISSION = 0222 };

struct pending_file {
    const struct edited_file *edited;
    const char *path;
    char *room; /* The file is read again into this. */
    bool is_prepared;
    struct replacement replacement;
};

static bool bytes_equal(struct recorded_bytes a, struct recorded_bytes b)
{
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

bool edited_file_differs(const struct edited_file *file)
{
    return !bytes_equal(file->before, file->after);
}

/* Each of these steps returns NULL, or why the file cannot be replaced. None allocates. */
typedef const char *file_step(struct pending_file *file);

/* Even the superuser leaves a file alone that a version control system has locked. */
static const char *prepare(struct pending_file *file)
{
    char real[PATH_MAX];
    if (!file_real_path(file->path, real))
        return strerror(errno);
    if (!(file_status(real).mode & ANY_WRITE_PERMISSION) || !file_is_writable(real))
        return "it is read-only";
    int error = replacement_begin(&file->replacement, real);
    if (error)
        return strerror(error);
    struct recorded_bytes text = file->edited->after;
    if (file_write(file->replacement.descriptor, text.bytes, text.size)) {
        error = replacement_close(&file->replacement);
    } else {
        error = errno;
        replacement_cancel(&file->replacement);
    }
    file->is_prepared = !error;
    return error ? strerror(error) : NULL;
}

static const char *check_unchanged(struct pending_file *file)
{
    struct recorded_bytes before = file->edited->before;
    size_t size = file_read_start(file->replacement.path, file->room, before.size + 1);
    return bytes_equal(before, (struct recorded_bytes){file->room, size})
               ? NULL
               : "it has just been edited; save again";
}

/* The check is repeated, since two of the paths may lead to one file. */
static const char *commit(struct pending_file *file)
{
    const char *cause = check_unchanged(file);
    if (cause)
        return cause;
    file->is_prepared = false;
    int error = replacement_commit(&file->replacement);
    return error ? strerror(error) : NULL;
}

const char *files_replace(struct yaml_context *yaml, const struct load_record *record,
                          const struct edited_file *files, uint32_t count)
{
    static file_step *const steps[] = {prepare, check_unchanged, commit};
    struct project_files disk = {yaml, .real_folder = record->real_folder};
    struct array list = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!edited_file_differs(&files[i]))
            continue;
        struct pending_file *file = SCRATCH_PUSH(yaml, &list, struct pending_file);
        file->edited = &files[i];
        file->path = path_on_disk(&disk, files[i].file->path);
        file->room = SCRATCH_NEW(yaml, char, files[i].before.size + 1);
    }

    struct pending_file *pending = list.items;
    const char *cause = NULL, *path = NULL;
    for (size_t step = 0; !cause && step < COUNT_OF(steps); step++) {
        for (uint32_t i = 0; !cause && i < list.count; i++) {
            path = pending[i].edited->file->display_path;
            cause = steps[step](&pending[i]);
        }
    }
    for (uint32_t i = 0; i < list.count; i++) {
        if (pending[i].is_prepared)
            replacement_cancel(&pending[i].replacement);
    }
    return cause ? scratch_format(yaml, "cannot write %s: %s", path, cause) : NULL;
}
