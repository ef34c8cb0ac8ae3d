/* `foleyd layout` writes a TouchOSC layout that controls a project. */
#pragma once

#include <stdbool.h>

#include "foleyd/files/overwrite.h"
#include "model/model.h"

extern const struct file_kind layout_kind;

/* Returns false, with the cause logged, if the layout cannot be written. */
bool layout_write(const struct model *model, const char *path);
