/* The two kinds of project. Each declares all that it has, but for what definitions replace. */
#pragma once

#include "load/loader.h"

#define PROJECT_FILE "foley.yaml"

/* The definitions that clients have sent, which come first. False if the load cannot go on. */
bool project_definitions_load(struct loader *loader);

/* A project file, with those that it includes. */
void project_file_load(struct loader *loader, const struct source *source);

/* Whether a file of this name could be one of a folder's sounds. */
bool project_folder_takes(const char *name);

/* A folder of audio files with no project file. */
void project_folder_load(struct loader *loader, const struct source *source);
