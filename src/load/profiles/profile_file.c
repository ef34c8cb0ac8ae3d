#include "load/profiles/profile_file.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

/* A fault shows only the end of a long path, to leave room for the cause. */
enum { SHOWN_PATH_BYTES = 240 };

bool profile_locate(struct profile_file *file, const struct model *model, const char *folder,
                    const struct mix_def *mix, uint32_t index)
{
    file->profile->fault[0] = '\0';
    /* A mix's name has no slash, so the file is in the folder even if that name is "..". */
    int length = snprintf(file->path, sizeof file->path, "%s/%s.%u.ini", folder,
                          model_name(model, NAMES_MIX, mix->id), index);
    return length < PATH_MAX || profile_fail(file, 0, "%s", strerror(ENAMETOOLONG));
}

bool profile_fail(struct profile_file *file, int line, const char *format, ...)
{
    if (file->profile->fault[0])
        return false;
    char fault[PROFILE_FAULT_BYTES];
    size_t length = strlen(file->path), cut = length - MIN(length, (size_t)SHOWN_PATH_BYTES);
    int at = snprintf(fault, sizeof fault, line ? "%s%s:%d: " : "%s%s: ", cut ? "..." : "",
                      file->path + cut, line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault + at, sizeof fault - (size_t)at, format, arguments);
    va_end(arguments);
    text_clean(file->profile->fault, sizeof file->profile->fault, fault, false);
    return false;
}
