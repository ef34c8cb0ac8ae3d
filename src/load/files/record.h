/* What a model remembers of its own load. The next load can replay the record instead of reading
 * the disk, so that a /define does not pick up files that have changed meanwhile. */
#pragma once

#include "load/files/dependencies.h"
#include "load/files/project_files.h"

/* A zero byte follows the bytes. They are NULL if nothing was recorded. */
struct recorded_bytes {
    const char *bytes;
    size_t size;
};

/* All of a record lives in the model's storage, even its dependencies. A /define that changes
 * little copies the struct, and only appends to its arrays. */
struct load_record {
    const char *display_folder, *real_folder;
    const char *project_file; /* The name is empty for a folder of loose sounds. */

    struct dependencies dependencies;
    bool skips_missing; /* A sound file that is missing or unreadable is only a warning. */
    struct names keys;
    struct array contents; /* Holds a struct recorded_bytes for each id in `keys`. */

    struct array definitions;         /* Holds the clients' struct statement items, oldest first. */
    uint32_t definition_count;        /* How many /define messages have been accepted. */
    size_t definition_bytes;          /* The statements take no more than this as text. */
    const struct symbol_index *index; /* This is NULL if every /define must compile all. */
};

/* Returns the key for what the file `asker` found at a path or a glob. */
const char *record_key(struct yaml_context *yaml, const struct input_file *asker, const char *what);

/* Returns what this load has kept under the key. */
struct recorded_bytes record_find(const struct project_files *project, const char *key);
/* Returns what the replayed load kept under the key. */
struct recorded_bytes record_replay(const struct project_files *project, const char *key);
void record_keep(struct project_files *project, const char *key, struct recorded_bytes contents);

/* These replay and keep a list of paths (const char *). Replaying is false unless the
 * replayed load, or this one, has kept a list. */
bool record_replay_paths(struct project_files *project, const char *key, struct array *paths);
void record_keep_paths(struct project_files *project, const char *key, const struct array *paths);

/* Adds a file to the dependencies. Call it before reading the file, so that no change is missed. */
void record_dependency(struct project_files *project, const char *path);
/* Adds a folder whose entries are matched against a pattern. Returns false if that was known. */
bool record_listing(struct project_files *project, const char *folder, const char *pattern);
/* Adds an entry of such a folder, if the entry matches. */
void record_entry(struct project_files *project, const char *pattern, const char *path);

/* Returns whether two loads read the same texts, and found the same files. */
bool records_have_same_contents(const struct load_record *a, const struct load_record *b);
