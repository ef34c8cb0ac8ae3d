#include "load/paths.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/text.h"
#include "load/confine.h"
#include "load/loader.h"
#include "load/syntax.h"

const char *path_join(struct loader *loader, const char *folder, const char *name)
{
    bool needs_slash = folder[0] && folder[strlen(folder) - 1] != '/';
    return loader_text(loader, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_on_disk(struct loader *loader, const char *path)
{
    return path[0] == '/' ? path : path_join(loader, loader->real_folder, path);
}

const char *path_folder(struct loader *loader, const char *path)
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

const char *path_settle(struct loader *loader, const char *folder, const char *typed)
{
    const char *path =
        normalise(loader, typed[0] == '/' ? typed : path_join(loader, folder, typed));
    if (path[0] != '/' && strncmp(path, "../", 3) != 0)
        return path;
    const char *whole = normalise(loader, path_on_disk(loader, path));
    const char *inside = text_after(whole, loader->real_folder);
    return inside ? inside : path;
}

const char *path_as_typed(struct loader *loader, const struct value *value)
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
    const char *typed = path_as_typed(loader, value);
    if (!typed)
        return NULL;
    const char *path = path_settle(loader, path_folder(loader, value->place.source->path), typed);
    return confine_allows(loader, value, path) ? path : NULL;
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
    const char *folder = path_folder(loader, path);
    size_t end = strlen(path);
    while (strlen(folder) > 1 && path_list(loader, folder).error == ENOENT) {
        end = strlen(folder) - 1;
        folder = path_folder(loader, arena_text(&loader->scratch, path, end));
    }
    struct listing listing = path_list(loader, folder);
    const char *part = arena_text(&loader->scratch, path + strlen(folder), end - strlen(folder));
    suggest_among(loader, part, listing.names, listing.count);
}
