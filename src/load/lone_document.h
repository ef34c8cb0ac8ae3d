/* A YAML file that is no part of a project, read and reported on as a project's files are. */
#pragma once

#include "load/loader.h"
#include "load/value.h"

/* It notes its own mistakes. The values, and all of the loader's memory, last only for the call. */
typedef void document_reader(struct loader *loader, const struct value *root, void *context);

/* Of `options`, only `report` and `context` count. False if there were mistakes. */
bool lone_document_load(const char *path, const struct load_options *options, document_reader *read,
                        void *context);
