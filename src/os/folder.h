/* Lists and makes folders. A function that fails returns NULL or false, and sets errno. */
#pragma once

#include <limits.h> /* PATH_MAX */
#include <stdbool.h>

#include "os/files.h"

struct folder;

struct folder *folder_open(const char *path);
/* Returns the next name, in no order and never "." or "..", or NULL at the end. The name lasts
 * until the next call. Unless `type` is NULL, it is set to FILE_REGULAR or FILE_FOLDER if the
 * listing says so, and otherwise to FILE_OTHER. */
const char *folder_next(struct folder *folder, enum file_type *type);
void folder_close(struct folder *folder);

/* Makes a folder and those above it, where they are missing. */
bool folder_make(const char *path, unsigned permissions);

bool folder_current(char path[PATH_MAX]);
