#include "load/files/paths.h"

#include <ctype.h>

#include "base/text.h"
#include "load/yaml/syntax.h"
#include "os/files.h"

const char *path_join(struct yaml_context *yaml, const char *folder, const char *name)
{
    bool needs_slash = folder[0] && folder[strlen(folder) - 1] != '/';
    return scratch_format(yaml, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_on_disk(struct project_files *project, const char *path)
{
    return path[0] == '/' ? path : path_join(project->yaml, project->real_folder, path);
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
    if (path[0] != '/' && strncmp(path, "../", 3) != 0)
        return path;
    const char *whole = remove_dots(project->yaml, path_on_disk(project, path));
    const char *inside = text_after(whole, project->real_folder);
    return inside ? inside : path;
}

const char *path_as_typed(struct yaml_context *yaml, const struct value *value)
{
    if (!value_text(yaml, value, "a file name"))
        return NULL;
    char *typed = scratch_format(yaml, "%s", value->text);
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
