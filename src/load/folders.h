#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Makes a folder and those above it, where they are missing. False, with errno set, on failure. */
bool folders_make(const char *folder, mode_t mode);
