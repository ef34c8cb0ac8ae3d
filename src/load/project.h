/* The two kinds of project. Each declares all that it has, reads it, and decodes its clips. */
#pragma once

#include "load/loader.h"

#define PROJECT_FILE "foley.yaml"

/* A project file, with those that it includes. */
void project_file_load(struct loader *loader, const struct source *source);

/* A folder of audio files with no project file. */
void project_folder_load(struct loader *loader, const struct source *source);
