#include "load/profiles/profile_file.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "os/folder.h"

/* A fault shows only the end of a long path, to leave room for the cause. */
enum { SHOWN_PATH_BYTES = 240 };

/* Points the path at a file whose name is saved in another form, if there is one. `name` is the
 * end of the path. Returns false, with the fault set, if there are several. */
static bool adopt_other_form(struct profile_file *file, const char *folder, char *name)
{
    struct folder *listing = folder_open(folder);
    if (!listing)
        return true;
    char found[PATH_MAX], composed[PATH_MAX];
    size_t count = 0, room = sizeof file->path - (size_t)(name - file->path);
    for (const char *entry; (entry = folder_next(listing, NULL));) {
        if (strlen(entry) < room && !strcmp(utf8_compose(composed, sizeof composed, entry), name)) {
            snprintf(found, sizeof found, "%s", entry);
            count++;
        }
    }
    folder_close(listing);
    if (count == 1)
        memcpy(name, found, strlen(found) + 1);
    return count <= 1 ||
           profile_fail(file, 0, "two files have this name, and differ only in their Unicode form");
}

bool profile_locate(struct profile_file *file, const struct model *model, const char *folder,
                    const struct mix_def *mix, uint32_t index)
{
    file->profile->fault[0] = '\0';
    /* A mix's name has no slash, so the file is in the folder even if that name is "..". */
    int length = snprintf(file->path, sizeof file->path, "%s/%s.%u.ini", folder,
                          model_name(model, NAMES_MIX, mix->id), index);
    if (length >= PATH_MAX)
        return profile_fail(file, 0, "%s", strerror(ENAMETOOLONG));
    char *name = file->path + strlen(folder) + 1;
    return utf8_is_ascii(name) || file_link_status(file->path).type != FILE_MISSING ||
           adopt_other_form(file, folder, name);
}

bool profile_fail(struct profile_file *file, int line, const char *format, ...)
{
    if (file->profile->fault[0])
        return false;
    char fault[PROFILE_FAULT_BYTES], composed[PROFILE_FAULT_BYTES];
    size_t length = strlen(file->path), cut = length - MIN(length, (size_t)SHOWN_PATH_BYTES);
    int at = snprintf(fault, sizeof fault, line ? "%s%s:%d: " : "%s%s: ", cut ? "..." : "",
                      file->path + cut, line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault + at, sizeof fault - (size_t)at, format, arguments);
    va_end(arguments);
    text_clean(file->profile->fault, sizeof file->profile->fault,
               utf8_compose(composed, sizeof composed, fault), false);
    return false;
}
