/* One load's view of the disk: where the project lies, and what has been found there so far. */
#pragma once

#include "load/yaml/value.h"

struct project_files {
    struct yaml_context *yaml;
    const char *real_folder; /* The project's absolute path, with no links and a final slash. */

    struct load_record *record; /* The record of this load, which the model keeps. */
    struct arena *record_arena;
    struct arena *dependency_arena; /* The record's dependencies grow in this. */
    /* An earlier load's record that stands in for the disk, or NULL if the disk is to be read. */
    const struct load_record *replayed;

    struct names folder_paths;
    struct array folder_listings; /* Holds a struct listing for each id in `folder_paths`. */
    struct names globs;
    struct array glob_matches; /* Holds a struct matches for each id in `globs`. */
    struct names paths_inside; /* These paths are known to lie within the project's folder. */
    bool has_forbidden_path;   /* A client's definition named a path outside the folder. */
};
