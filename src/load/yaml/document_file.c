#include "load/yaml/document_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "load/yaml/document.h"

enum { MAX_FILE_BYTES = 1 << 20 };

/* Returns NULL after a mistake. */
static const struct value *parse_file(struct yaml_context *yaml, const struct input_file *file)
{
    unsigned char *bytes = SCRATCH_NEW(yaml, unsigned char, MAX_FILE_BYTES + 1);
    FILE *stream = fopen(file->path, "re");
    size_t size = stream ? fread(bytes, 1, MAX_FILE_BYTES + 1, stream) : 0;
    const char *fault = !stream || ferror(stream) ? strerror(errno)
                        : size > MAX_FILE_BYTES   ? "it is larger than 1 MiB"
                                                  : NULL;
    if (stream)
        fclose(stream);
    if (!fault)
        return document_parse(yaml, file, bytes, size);
    mistake(yaml, (struct location){.file = file}, "%s", fault);
    return NULL;
}

static bool load_within_memory(struct yaml_context *yaml, const char *path, document_reader *read,
                               void *context)
{
    if (setjmp(yaml->out_of_memory)) {
        context_report_out_of_memory(yaml, path);
        return false;
    }
    yaml->scratch.on_exhaustion = &yaml->out_of_memory;
    const struct value *root = parse_file(yaml, input_file_create(yaml, path));
    if (root)
        read(yaml, root, context);
    diagnostics_report(&yaml->diagnostics);
    return mistake_count(yaml) == 0;
}

bool document_file_load(const char *path, diagnostic_printer *print, document_reader *read,
                        void *context)
{
    struct yaml_context yaml = {.diagnostics = {print, .print_context = context},
                                .display_folder = ""};
    bool loaded = load_within_memory(&yaml, path, read, context);
    arena_free(&yaml.scratch);
    return loaded;
}
