/* Parses YAML text into a tree of values, within limits that keep a load quick. */
#pragma once

#include <stddef.h>

#include "load/yaml/value.h"

enum { MAX_DOCUMENT_BYTES = 16 << 20, MAX_NESTING = 64, MAX_TEXT_BYTES = 4096 };

/* A zero byte must follow `bytes`. An empty document gives a null value. Returns NULL, after a
 * mistake, if the text cannot be parsed to its end. */
const struct value *document_parse(struct yaml_context *yaml, const struct input_file *file,
                                   const unsigned char *bytes, size_t size);
