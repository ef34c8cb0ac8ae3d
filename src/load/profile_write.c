#include <errno.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "load/folders.h"
#include "load/profile_file.h"
#include "os/replacement.h"

/* In the fewest digits that read back as the same number. */
static bool print_number(int file, const char *key, float number)
{
    char text[32];
    int digits = FLT_DIG;
    do
        snprintf(text, sizeof text, "%.*g", digits, number);
    while (strtof(text, NULL) != number && digits++ < FLT_DECIMAL_DIG);
    return dprintf(file, "%s = %s\n", key, text) > 0;
}

static bool print_stage(int file, const struct stage_def *stage, const struct model *model)
{
    const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, stage->control);
    return dprintf(file, "\n[%s]\n", model_name(model, NAMES_ADDRESS, def->control.address)) > 0 &&
           print_number(file, "value", stage->value) &&
           print_number(file, "attack", stage->attack) &&
           print_number(file, "release", stage->release);
}

/* Returns 0 or an errno. */
static int replace(const struct profile_file *file, const struct model *model)
{
    struct replacement replacement;
    int error = replacement_begin(&replacement, file->path);
    if (error)
        return error;
    bool is_whole = dprintf(replacement.descriptor, "format = %d\n", PROFILE_FORMAT) > 0;
    for (uint32_t i = 0; is_whole && i < file->profile->count; i++)
        is_whole = print_stage(replacement.descriptor, &file->profile->stages[i], model);
    if (is_whole)
        return replacement_commit(&replacement);
    error = errno;
    replacement_cancel(&replacement);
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
