/* Finds the format of a file whose content does not tell it: VOX and GSM by their extensions, and
 * Sound Designer II by the resource fork that lies beside it. */
#pragma once

#include <sndfile.h>
#include <stdbool.h>

/* Describes the file as one of libsndfile's raw formats. It may call sf_open(). */
bool headerless_find_format(const char *path, SF_INFO *info);
