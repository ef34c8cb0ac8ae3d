/* Reads a YAML file that is no part of a project, with the same diagnostics as a project's. */
#pragma once

#include "load/yaml/context.h"
#include "load/yaml/value.h"

/* The reader reports its own mistakes. The values and the scratch memory last only for the call. */
typedef void document_reader(struct yaml_context *yaml, const struct value *root, void *context);

/* Passes `context` to both functions. Returns false if there were mistakes. */
bool document_file_load(const char *path, diagnostic_printer *print, document_reader *read,
                        void *context);
