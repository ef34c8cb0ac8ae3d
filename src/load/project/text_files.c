#include "load/project/text_files.h"

#include <errno.h>

#include "load/files/listing.h"
#include "load/files/paths.h"
#include "load/yaml/document.h"
#include "os/descriptor.h"
#include "os/files.h"

struct wanted_file text_file_want(struct loader *loader, const struct value *name, const char *path,
                                  uint32_t bank)
{
    struct input_file *file = input_file_create(loader->yaml, path);
    file->definition = name->location.file->definition;
    file->bank = bank;
    return (struct wanted_file){file, name->location, true};
}

/* Returns NULL, with errno set, if the file cannot be read. `size` may shrink. */
static const char *read_bytes(struct loader *loader, const char *path, size_t *size)
{
    char *bytes = SCRATCH_NEW(loader->yaml, char, *size + 1);
    int descriptor = file_open_to_read(path);
    if (descriptor < 0)
        return NULL;
    int64_t count = file_read(descriptor, bytes, *size);
    int error = errno;
    file_close(descriptor);
    errno = error;
    *size = (size_t)MAX(count, 0);
    return count < 0 ? NULL : bytes;
}

/* A file that has been read by another path comes back empty. */
static struct recorded_bytes read_from_disk(struct loader *loader, struct wanted_file wanted,
                                            struct names *visited)
{
    const char *path = path_on_disk(loader->files, wanted.file->path), *fault = NULL;
    struct recorded_bytes contents = {0};
    record_dependency(loader->files, path);
    struct file_status status = file_status(path);
    bool exists = status.type != FILE_MISSING;
    if (!exists) {
        fault = strerror(errno);
    } else if (status.type != FILE_REGULAR) {
        fault = "it is not a regular file";
    } else if (status.size > MAX_DOCUMENT_BYTES) {
        fault = "it is larger than 16 MiB; split it and use include";
    } else if (!path_is_first_visit(loader->files, visited, wanted.file->path)) {
        contents.bytes = "";
    } else {
        contents.size = (size_t)status.size;
        contents.bytes = read_bytes(loader, path, &contents.size);
        fault = !contents.bytes                              ? strerror(errno)
                : contents.size == 0 && !wanted.may_be_empty ? "it is empty"
                                                             : NULL;
    }
    if (fault)
        mistake(loader->yaml, wanted.named_at, "cannot read \"%s\": %s", wanted.file->path, fault);
    if (!exists)
        path_suggest(loader->files, wanted.file->path);
    return contents;
}

static struct recorded_bytes edited_text(const struct load_options *options, const char *path)
{
    uint32_t id = options->mode == LOAD_EDITED
                      ? names_find(options->edited_paths, path, strlen(path))
                      : NO_ID;
    return id == NO_ID ? (struct recorded_bytes){0} : options->edited_texts[id];
}

struct recorded_bytes text_file_read(struct loader *loader, struct wanted_file wanted,
                                     struct names *visited)
{
    const char *key = record_key(loader->yaml, wanted.file, "");
    if (record_find(loader->files, key).bytes)
        return (struct recorded_bytes){"", 0};
    struct recorded_bytes contents = edited_text(loader->options, wanted.file->path);
    if (!contents.bytes)
        contents = record_replay(loader->files, key);
    if (!contents.bytes)
        contents = read_from_disk(loader, wanted, visited);
    if (contents.bytes)
        record_keep(loader->files, key, contents);
    return contents;
}
