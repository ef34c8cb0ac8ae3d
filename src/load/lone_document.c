#include "load/lone_document.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "load/document.h"

enum { MOST_BYTES = 1 << 20 };

/* NULL after a mistake. */
static const struct value *parse_file(struct loader *loader, const struct source *source)
{
    unsigned char *bytes = SCRATCH_NEW(loader, unsigned char, MOST_BYTES + 1);
    FILE *file = fopen(source->path, "re");
    size_t size = file ? fread(bytes, 1, MOST_BYTES + 1, file) : 0;
    const char *fault = !file || ferror(file) ? strerror(errno)
                        : size > MOST_BYTES   ? "it is larger than 1 MiB"
                                              : NULL;
    if (file)
        fclose(file);
    if (!fault)
        return document_parse(loader, source, bytes, size);
    mistake(loader, (struct place){.source = source}, "%s", fault);
    return NULL;
}

static bool load_within_memory(struct loader *loader, const char *path, document_reader *read,
                               void *context)
{
    if (setjmp(loader->out_of_memory)) {
        if (loader->borrowed)
            loader->give_back(loader->borrowed);
        diagnostics_report_failure(loader, path, "out of memory");
        return false;
    }
    loader->scratch.on_exhaustion = &loader->out_of_memory;
    const struct value *root = parse_file(loader, source_create(loader, path));
    if (root)
        read(loader, root, context);
    diagnostics_report(loader);
    return loader->diagnostics.mistake_count == 0;
}

bool lone_document_load(const char *path, const struct load_options *options, document_reader *read,
                        void *context)
{
    struct loader loader = {.options = options, .shown_folder = ""};
    bool loaded = load_within_memory(&loader, path, read, context);
    arena_free(&loader.scratch);
    return loaded;
}
