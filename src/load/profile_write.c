#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "load/folders.h"
#include "load/profile_file.h"

/* In the fewest digits that read back as the same number. */
static void print_number(FILE *stream, const char *key, float number)
{
    char text[32];
    int digits = FLT_DIG;
    do
        snprintf(text, sizeof text, "%.*g", digits, number);
    while (strtof(text, NULL) != number && digits++ < FLT_DECIMAL_DIG);
    fprintf(stream, "%s = %s\n", key, text);
}

/* False, with errno set, unless all of it is on the disk. */
static bool print_profile(FILE *stream, const struct profile *profile, const struct model *model)
{
    fprintf(stream, "format = %d\n", PROFILE_FORMAT);
    for (uint32_t i = 0; i < profile->count; i++) {
        const struct stage_def *stage = &profile->stages[i];
        const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, stage->control);
        fprintf(stream, "\n[%s]\n", model_name(model, NAMES_ADDRESS, def->control.address));
        print_number(stream, "value", stage->value);
        print_number(stream, "attack", stage->attack);
        print_number(stream, "release", stage->release);
    }
    return fflush(stream) == 0 && !ferror(stream) && fsync(fileno(stream)) == 0;
}

/* Returns 0 or an errno. The temporary file is not from mkstemp(), which would make it private. */
static int replace(const struct profile_file *file, const struct model *model)
{
    char temporary[PATH_MAX + 64];
    snprintf(temporary, sizeof temporary, "%s.%d-%" PRIx64 ".tmp", file->path, (int)getpid(),
             uv_hrtime());
    FILE *stream = fopen(temporary, "wxe");
    if (!stream)
        return errno;
    int error = print_profile(stream, file->profile, model) ? 0 : errno;
    if (fclose(stream) != 0 && !error)
        error = errno;
    if (!error && rename(temporary, file->path) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    return error;
}

bool profile_write(struct profile *profile, const struct model *model, const char *folder,
                   const struct mix_def *mix, uint32_t index)
{
    struct profile_file file = {.profile = profile};
    if (!profile_locate(&file, model, folder, mix, index))
        return false;
    int error = folders_make(folder, 0777) ? replace(&file, model) : errno;
    return !error || profile_fail(&file, 0, "cannot be saved: %s", strerror(error));
}
