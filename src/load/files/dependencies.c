#include "load/files/dependencies.h"

#include <stdio.h>

#include "base/macros.h"
#include "base/utf8.h"
#include "load/files/audio_names.h"
#include "os/files.h"

static bool is_scratch(const char *name)
{
    static const char *const patterns[] = {".*", "*~", "#*#", "*.sw?", "*.tmp", "*.bak", "*.part"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        if (file_name_matches(patterns[i], name))
            return true;
    }
    return false;
}

static bool is_folder(const char *path)
{
    return file_status(path).type == FILE_FOLDER;
}

bool dependencies_pattern_matches(const char *pattern, const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    if (is_scratch(name))
        return false;
    if (strcmp(pattern, ANY_SOUND) == 0)
        return is_audio_file_name(name) || is_folder(path);
    char glob[PATH_MAX], composed[PATH_MAX];
    name = utf8_compose(composed, sizeof composed, name);
    int length = (int)strcspn(pattern, "/");
    snprintf(glob, sizeof glob, "%.*s", length, pattern);
    return file_name_matches(glob, name) && is_folder(path) == (pattern[length] == '/');
}

struct stamp *dependencies_add_path(struct dependencies *to, struct arena *arena, const char *path)
{
    if (names_find(&to->paths, path, strlen(path)) != NO_ID)
        return NULL;
    struct stamp *stamp = ARRAY_REACH(&to->stamps, arena, struct stamp, to->paths.count);
    names_intern(&to->paths, arena, path);
    return stamp;
}

static const struct dependencies no_dependencies;

static void copy_new(struct dependencies *to, struct arena *arena, const struct dependencies *from,
                     const struct dependencies *original)
{
    if (to->paths.count == 0) {
        uint32_t count = from->paths.count - original->paths.count;
        names_reserve(&to->paths, arena, count);
        to->stamps = (struct array){ARENA_NEW(arena, struct stamp, count), 0, count};
    }
    for (uint32_t id = original->paths.count; id < from->paths.count; id++) {
        struct stamp *stamp = dependencies_add_path(to, arena, from->paths.texts[id]);
        if (stamp)
            *stamp = ((struct stamp *)from->stamps.items)[id];
    }
    for (uint32_t id = original->listings.count; id < from->listings.count; id++)
        names_intern(&to->listings, arena, from->listings.texts[id]);
}

void dependencies_copy(struct dependencies *to, struct arena *arena,
                       const struct dependencies *from)
{
    copy_new(to, arena, from, &no_dependencies);
}

bool dependencies_add_new(struct dependencies *to, const struct dependencies *from,
                          const struct dependencies *original)
{
    jmp_buf out_of_memory;
    if (setjmp(out_of_memory)) {
        to->arena.on_exhaustion = NULL;
        return false;
    }
    to->arena.on_exhaustion = &out_of_memory;
    copy_new(to, &to->arena, from, original);
    to->arena.on_exhaustion = NULL;
    return true;
}

bool dependencies_add_all(struct dependencies *to, const struct dependencies *from)
{
    return dependencies_add_new(to, from, &no_dependencies);
}
