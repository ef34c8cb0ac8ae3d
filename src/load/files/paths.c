#include "load/files/paths.h"

#include <ctype.h>

#include "base/text.h"
#include "base/utf8.h"
#include "load/files/folder_cache.h"
#include "load/yaml/syntax.h"
#include "os/files.h"

const char *path_join(struct yaml_context *yaml, const char *folder, const char *name)
{
    bool needs_slash = folder[0] && folder[strlen(folder) - 1] != '/';
    return scratch_format(yaml, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

static bool exists(const char *path)
{
    return file_link_status(path).type != FILE_MISSING;
}

/* Where a path leads. The parts from the first missing one on are left as they were given. */
struct trail {
    const char *on_disk;
    const char *name; /* The path again, with each part as a normalised path has it. */
    struct missing_part missing;
};

/* Returns the spelling on the disk of a part that is not ASCII, or NULL if it is missing. Sets
 * `name` to the part as a normalised path has it. */
static const char *find_part(struct project_files *project, const char *folder, const char *part,
                             const char **name)
{
    const char *composed = *name = scratch_compose(project->yaml, part);
    bool is_exact = exists(path_join(project->yaml, folder, part));
    if (is_exact && composed == part)
        return part;
    struct listing listing = folder_cache_read(project, folder);
    const struct folder_entry *entry = listing_find(&listing, composed);
    if (entry && !entry->has_twin) {
        *name = listing.names[entry - listing.entries];
        return entry->on_disk;
    }
    if (entry || is_exact)
        *name = part;
    return is_exact ? part : NULL;
}

static struct trail follow(struct project_files *project, const char *path)
{
    struct yaml_context *yaml = project->yaml;
    struct trail trail = {path[0] == '/' ? "/" : project->real_folder,
                          .name = path[0] == '/' ? "/" : ""};
    /* The system takes no longer path, and the walk's memory grows with the square of it. */
    bool goes_on = strlen(path) < PATH_MAX;
    for (path += path[0] == '/'; goes_on && *path;) {
        size_t size = strcspn(path, "/");
        const char *part = arena_text(&yaml->scratch, path, size), *name = part;
        const char *slash = path[size] ? "/" : "";
        const char *found =
            utf8_is_ascii(part) ? part : find_part(project, trail.on_disk, part, &name);
        if (!found)
            trail.missing =
                (struct missing_part){trail.on_disk, scratch_compose(yaml, part), !*slash};
        trail.on_disk = scratch_format(yaml, "%s%s%s", trail.on_disk, found ? found : part, slash);
        trail.name = scratch_format(yaml, "%s%s%s", trail.name, name, slash);
        path += size + strlen(slash);
        goes_on = found && !utf8_is_ascii(path) && exists(trail.on_disk);
    }
    if (*path) {
        trail.on_disk = scratch_format(yaml, "%s%s", trail.on_disk, path);
        trail.name = scratch_format(yaml, "%s%s", trail.name, scratch_compose(yaml, path));
    }
    return trail;
}

static const char *absolute(struct project_files *project, const char *path)
{
    return path[0] == '/' ? path : path_join(project->yaml, project->real_folder, path);
}

const char *path_on_disk(struct project_files *project, const char *path)
{
    const char *whole = absolute(project, path);
    return utf8_is_ascii(path) || exists(whole) ? whole : follow(project, path).on_disk;
}

struct missing_part path_missing_part(struct project_files *project, const char *path)
{
    if (utf8_is_ascii(path) || exists(absolute(project, path)))
        return (struct missing_part){0};
    return follow(project, path).missing;
}

const char *path_folder(struct yaml_context *yaml, const char *path)
{
    const char *slash = strrchr(path, '/');
    return arena_text(&yaml->scratch, path, slash ? (size_t)(slash - path) + 1 : 0);
}

static char *remove_dots(struct yaml_context *yaml, const char *path)
{
    char *clean = SCRATCH_NEW(yaml, char, strlen(path) + 2);
    bool is_absolute = path[0] == '/';
    size_t length = 0, fixed = is_absolute; /* No `..` can remove the first `fixed` bytes. */
    if (is_absolute)
        clean[length++] = '/';
    for (size_t size = 0; *path; path += size + (path[size] == '/')) {
        size = strcspn(path, "/");
        bool is_up = size == 2 && path[0] == '.' && path[1] == '.';
        if (is_up && length > fixed) {
            do
                length--;
            while (length > fixed && clean[length - 1] != '/');
        } else if (size > (path[0] == '.') && !(is_up && is_absolute)) {
            memcpy(clean + length, path, size);
            length += size;
            clean[length++] = '/';
            fixed = is_up ? length : fixed;
        }
    }
    clean[length > is_absolute ? length - 1 : length] = '\0';
    return clean;
}

const char *path_normalise(struct project_files *project, const char *folder, const char *typed)
{
    const char *path = remove_dots(
        project->yaml, typed[0] == '/' ? typed : path_join(project->yaml, folder, typed));
    if (path[0] == '/' || strncmp(path, "../", 3) == 0) {
        const char *whole = remove_dots(project->yaml, path_on_disk(project, path));
        const char *inside = text_after(whole, project->real_folder);
        path = inside ? inside : path;
    }
    return scratch_compose(project->yaml, path) == path ? path : follow(project, path).name;
}

const char *path_as_typed(struct yaml_context *yaml, const struct value *value)
{
    if (!value_text(yaml, value, "a file name"))
        return NULL;
    char *typed = scratch_format(yaml, "%s", value_as_written(value));
    for (char *at = typed; *at; at++) {
        if (iscntrl((unsigned char)*at)) {
            mistake(yaml, value->location, "the path holds a control character; %s",
                    backslash_hint);
            return NULL;
        }
        if (*at == '\\')
            *at = '/';
    }
    if (isalpha((unsigned char)typed[0]) && typed[1] == ':' && typed[2] == '/') {
        mistake(yaml, value->location, "\"%s\" is on a Windows drive; give the path from this file",
                value->text);
        return NULL;
    }
    return typed;
}

int path_compare_naturally(const void *first, const void *second)
{
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;
    int order = 0;
    while (!order && (*a || *b)) {
        if (!isdigit((unsigned char)*a) || !isdigit((unsigned char)*b)) {
            order = tolower((unsigned char)*a++) - tolower((unsigned char)*b++);
            continue;
        }
        a += strspn(a, "0");
        b += strspn(b, "0");
        size_t a_digits = strspn(a, DIGITS), b_digits = strspn(b, DIGITS);
        order = a_digits == b_digits ? strncmp(a, b, a_digits) : a_digits < b_digits ? -1 : 1;
        a += a_digits;
        b += b_digits;
    }
    return order ? order : strcmp(*(const char *const *)first, *(const char *const *)second);
}

bool path_is_first_visit(struct project_files *project, struct names *visited, const char *path)
{
    struct file_status status = file_status(path_on_disk(project, path));
    if (status.type == FILE_MISSING)
        return true;
    const char *identity =
        scratch_format(project->yaml, "%ju %ju", (uintmax_t)status.device, (uintmax_t)status.inode);
    uint32_t known = visited->count;
    return names_intern(visited, &project->yaml->scratch, identity) == known;
}
