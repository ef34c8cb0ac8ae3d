/* YAML text to a tree of values, within the limits that keep a load quick. */
#pragma once

#include <stddef.h>

#include "load/value.h"

enum { MAX_DOCUMENT_BYTES = 16 << 20, MAX_NESTING = 64, MAX_TEXT_BYTES = 4096 };

/* A zero byte follows `bytes`. An empty document is a null. NULL, after a mistake, if the text
 * cannot be read to its end. */
const struct value *document_parse(struct loader *loader, const struct source *source,
                                   const unsigned char *bytes, size_t size);
