#include "load/files/record.h"

#include "load/files/paths.h"

const char *record_key(struct yaml_context *yaml, const struct input_file *asker, const char *what)
{
    return scratch_format(yaml, "%u %u %s\n%s", asker->definition, asker->bank, asker->path, what);
}

static struct recorded_bytes find(const struct load_record *record, const char *key)
{
    uint32_t id = record ? names_find(&record->keys, key, strlen(key)) : NO_ID;
    return id == NO_ID ? (struct recorded_bytes){0}
                       : ((struct recorded_bytes *)record->contents.items)[id];
}

struct recorded_bytes record_find(const struct project_files *project, const char *key)
{
    return find(project->record, key);
}

struct recorded_bytes record_replay(const struct project_files *project, const char *key)
{
    return find(project->replayed, key);
}

void record_keep(struct project_files *project, const char *key, struct recorded_bytes contents)
{
    struct arena *arena = project->record_arena;
    if (record_find(project, key).bytes)
        return;
    uint32_t id = names_intern(&project->record->keys, arena, key);
    contents.bytes = arena_text(arena, contents.bytes, contents.size);
    *ARRAY_REACH(&project->record->contents, arena, struct recorded_bytes, id) = contents;
}

bool record_replay_paths(struct project_files *project, const char *key, struct array *paths)
{
    struct recorded_bytes contents = record_replay(project, key);
    if (!contents.bytes)
        contents = record_find(project, key);
    for (size_t at = 0; at < contents.size; at += strlen(contents.bytes + at) + 1)
        *SCRATCH_PUSH(project->yaml, paths, const char *) = contents.bytes + at;
    return contents.bytes != NULL;
}

void record_keep_paths(struct project_files *project, const char *key, const struct array *paths)
{
    const char **items = paths->items;
    size_t size = 0;
    for (uint32_t i = 0; i < paths->count; i++)
        size += strlen(items[i]) + 1;
    char *bytes = SCRATCH_NEW(project->yaml, char, size), *end = bytes;
    for (uint32_t i = 0; i < paths->count; i++) {
        size_t item_size = strlen(items[i]) + 1;
        memcpy(end, items[i], item_size);
        end += item_size;
    }
    record_keep(project, key, (struct recorded_bytes){bytes, size});
}

void record_dependency(struct project_files *project, const char *path)
{
    const char *whole = path_on_disk(project, path);
    struct stamp *stamp =
        dependencies_add_path(&project->record->dependencies, project->dependency_arena, whole);
    if (stamp)
        *stamp = stamp_take(whole);
}

bool record_listing(struct project_files *project, const char *folder, const char *pattern)
{
    const char *whole = path_join(project->yaml, path_on_disk(project, folder), "");
    record_dependency(project, whole);
    struct names *listings = &project->record->dependencies.listings;
    uint32_t known = listings->count;
    return names_intern(listings, project->dependency_arena,
                        scratch_format(project->yaml, "%s\n%s", whole, pattern)) == known;
}

void record_entry(struct project_files *project, const char *pattern, const char *path)
{
    if (dependencies_pattern_matches(pattern, path_on_disk(project, path)))
        record_dependency(project, path);
}

bool records_have_same_contents(const struct load_record *a, const struct load_record *b)
{
    bool same = a->keys.count == b->keys.count;
    for (uint32_t id = 0; same && id < a->keys.count; id++) {
        struct recorded_bytes one = find(a, a->keys.texts[id]), other = find(b, a->keys.texts[id]);
        same =
            other.bytes && one.size == other.size && memcmp(one.bytes, other.bytes, one.size) == 0;
    }
    return same;
}
