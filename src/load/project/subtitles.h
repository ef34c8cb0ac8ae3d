/* Reads the files of subtitles, each a map from the name of an event to its text. */
#pragma once

#include "load/project/definitions.h"

/* The variables must have been read, and all events declared. */
void subtitles_read(struct definitions *definitions);
