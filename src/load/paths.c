#include "load/paths.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "load/loader.h"
#include "load/syntax.h"

#define WILDCARDS "*?["
#define DIGITS "0123456789"

bool path_is_glob(const char *text)
{
    return strpbrk(text, WILDCARDS) != NULL;
}

const char *path_join(struct loader *loader, const char *folder, const char *name)
{
    bool needs_slash = folder[0] && folder[strlen(folder) - 1] != '/';
    return loader_text(loader, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_on_disk(struct loader *loader, const char *path)
{
    return path[0] == '/' ? path : path_join(loader, loader->real_folder, path);
}

/* All up to and including the last slash. */
static const char *folder_of(struct loader *loader, const char *path)
{
    const char *slash = strrchr(path, '/');
    return arena_text(&loader->scratch, path, slash ? (size_t)(slash - path) + 1 : 0);
}

static char *normalise(struct loader *loader, const char *path)
{
    char *clean = SCRATCH_NEW(loader, char, strlen(path) + 2);
    bool is_absolute = path[0] == '/';
    size_t length = 0, fixed = is_absolute; /* no `..` takes back the first `fixed` bytes */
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

/* One name for a file inside the project's folder, even if the way to it leads outside. */
static const char *settle(struct loader *loader, const char *folder, const char *typed)
{
    const char *path =
        normalise(loader, typed[0] == '/' ? typed : path_join(loader, folder, typed));
    if (path[0] != '/' && strncmp(path, "../", 3) != 0)
        return path;
    const char *whole = normalise(loader, path_on_disk(loader, path));
    size_t length = strlen(loader->real_folder);
    return strncmp(whole, loader->real_folder, length) == 0 ? whole + length : path;
}

/* The text with / for each \. */
static const char *read_typed(struct loader *loader, const struct value *value)
{
    if (!value_text(loader, value, "a file name"))
        return NULL;
    char *typed = loader_text(loader, "%s", value->text);
    for (char *at = typed; *at; at++) {
        if (iscntrl((unsigned char)*at)) {
            mistake(loader, value->place, "the path holds a control character; %s", backslash_hint);
            return NULL;
        }
        if (*at == '\\')
            *at = '/';
    }
    if (isalpha((unsigned char)typed[0]) && typed[1] == ':' && typed[2] == '/') {
        mistake(loader, value->place, "\"%s\" is on a Windows drive; give the path from this file",
                value->text);
        return NULL;
    }
    return typed;
}

const char *path_read(struct loader *loader, const struct value *value)
{
    const char *typed = read_typed(loader, value);
    return typed ? settle(loader, folder_of(loader, value->place.source->path), typed) : NULL;
}

static int compare_bytes(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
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
    return order ? order : compare_bytes(first, second);
}

bool path_is_first_visit(struct loader *loader, struct names *visited, const char *path)
{
    struct stat status;
    if (stat(path_on_disk(loader, path), &status) != 0)
        return true;
    const char *identity =
        loader_text(loader, "%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    uint32_t known = visited->count;
    return names_intern(visited, &loader->scratch, identity) == known;
}

static void close_folder(void *folder)
{
    closedir(folder);
}

static struct listing read_folder(struct loader *loader, const char *path)
{
    DIR *folder = opendir(path_on_disk(loader, path));
    if (!folder && errno == ENOMEM)
        longjmp(loader->out_of_memory, 1);
    if (!folder)
        return (struct listing){.error = errno};
    loader->borrowed = folder;
    loader->give_back = close_folder;

    struct array names = {0};
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            *SCRATCH_PUSH(loader, &names, const char *) = loader_text(loader, "%s", entry->d_name);
    }
    loader->borrowed = NULL;
    closedir(folder);
    if (names.count > 1)
        qsort(names.items, names.count, sizeof(const char *), compare_bytes);
    return (struct listing){names.items, names.count, 0};
}

struct listing path_list(struct loader *loader, const char *folder)
{
    uint32_t id = names_intern(&loader->folder_paths, &loader->scratch, folder);
    if (id == loader->folder_listings.count)
        *SCRATCH_PUSH(loader, &loader->folder_listings, struct listing) =
            read_folder(loader, folder);
    return ((struct listing *)loader->folder_listings.items)[id];
}

void path_suggest(struct loader *loader, const char *path)
{
    /* Finds the first part of the path that is not there. */
    const char *folder = folder_of(loader, path);
    size_t end = strlen(path);
    while (strlen(folder) > 1 && path_list(loader, folder).error == ENOENT) {
        end = strlen(folder) - 1;
        folder = folder_of(loader, arena_text(&loader->scratch, path, end));
    }
    struct listing listing = path_list(loader, folder);
    const char *part = arena_text(&loader->scratch, path + strlen(folder), end - strlen(folder));
    suggest_among(loader, part, listing.names, listing.count);
}

/* Adds the entries of `folder` that match. Only those that share the pattern's fixed start are
 * tried, so that many globs over one large folder stay quick. */
static void match_in(struct loader *loader, const char *folder, const char *pattern,
                     struct array *matches)
{
    struct listing listing = path_list(loader, folder);
    size_t fixed = strcspn(pattern, WILDCARDS);
    uint32_t first = 0;
    for (uint32_t end = listing.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (strncmp(listing.names[middle], pattern, fixed) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    for (uint32_t i = first; i < listing.count && !strncmp(listing.names[i], pattern, fixed); i++) {
        if (fnmatch(pattern, listing.names[i], FNM_PERIOD) == 0)
            *SCRATCH_PUSH(loader, matches, const char *) =
                path_join(loader, folder, listing.names[i]);
    }
}

/* Where one more part of a glob leads from each of the folders. */
static struct array step(struct loader *loader, const struct array *folders, const char *part)
{
    struct array next = {0};
    for (uint32_t i = 0; i < folders->count && next.count <= MAX_PROJECT_VALUES; i++) {
        const char *folder = ((const char **)folders->items)[i];
        if (path_is_glob(part))
            match_in(loader, folder, part, &next);
        else
            *SCRATCH_PUSH(loader, &next, const char *) = path_join(loader, folder, part);
    }
    return next;
}

static bool is_file(struct loader *loader, const char *path)
{
    struct stat status;
    return stat(path_on_disk(loader, path), &status) == 0 && !S_ISDIR(status.st_mode);
}

static void expand_glob(struct loader *loader, const struct value *value, const char *glob,
                        struct array *paths)
{
    struct array found = {0};
    *SCRATCH_PUSH(loader, &found, const char *) =
        glob[0] == '/' ? "/" : folder_of(loader, value->place.source->path);
    for (size_t size = 0; *glob; glob += size + (glob[size] == '/')) {
        size = strcspn(glob, "/");
        const char *part = arena_text(&loader->scratch, glob, size);
        found = step(loader, &found, part);
        if (path_is_glob(part) && !loader_count_values(loader, value->place, found.count))
            return;
    }

    uint32_t first = paths->count;
    for (uint32_t i = 0; i < found.count; i++) {
        const char *path = settle(loader, "", ((const char **)found.items)[i]);
        if (is_file(loader, path))
            *SCRATCH_PUSH(loader, paths, const char *) = path;
    }
    if (paths->count == first)
        mistake(loader, value->place, "no file matches \"%s\"", value->text);
    else
        qsort((const char **)paths->items + first, paths->count - first, sizeof(const char *),
              path_compare_naturally);
}

void path_expand(struct loader *loader, const struct value *value, struct array *paths)
{
    const char *path = path_read(loader, value);
    if (!path)
        return;
    /* A file may well be called "theme [loop].ogg". */
    if (!path_is_glob(value->text) || is_file(loader, path))
        *SCRATCH_PUSH(loader, paths, const char *) = path;
    else if (strstr(value->text, "**"))
        mistake(loader, value->place, "a glob has no **; write a * for each level of folders");
    else if (loader_count_values(loader, value->place, 0))
        expand_glob(loader, value, read_typed(loader, value), paths);
}
