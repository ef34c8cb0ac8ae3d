/* Puts the edited texts of several files on the disk: all of them, or as far as possible none. */
#pragma once

#include "load/files/record.h"

struct edited_file {
    const struct input_file *file;
    struct recorded_bytes before, after;
};

/* Replaces each file whose text differs, unless any is read-only, cannot be written whole, or no
 * longer has the text from before. A link's target is replaced. Returns NULL, or what went wrong.
 */
const char *files_replace(struct yaml_context *yaml, const struct load_record *record,
                          const struct edited_file *files, uint32_t count);

bool edited_file_differs(const struct edited_file *file);
