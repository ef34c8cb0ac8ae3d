/* `foleyd layout`: a TouchOSC layout that works a project. */
#pragma once

#include <stdbool.h>

#include "foleyd/files/overwrite.h"
#include "model/model.h"

extern const struct file_kind layout_kind;

/* False, with the cause logged, if it cannot be written. */
bool layout_write(const struct model *model, const char *path);
