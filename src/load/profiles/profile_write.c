#include <errno.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "load/profiles/profile_file.h"
#include "os/descriptor.h"
#include "os/folder.h"
#include "os/replacement.h"

/* Prints the fewest digits that read back as the same number. */
static bool print_number(int file, const char *key, float number)
{
    char text[32];
    int digits = FLT_DIG;
    do
        snprintf(text, sizeof text, "%.*g", digits, number);
    while (strtof(text, NULL) != number && digits++ < FLT_DECIMAL_DIG);
    return file_print(file, "%s = %s\n", key, text);
}

static bool print_stage(int file, const struct stage_def *stage, const struct model *model)
{
    const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, stage->control);
    return file_print(file, "\n[%s]\n", model_name(model, NAMES_ADDRESS, def->control.address)) &&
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
    bool is_whole = file_print(replacement.descriptor, "format = %d\n", PROFILE_FORMAT);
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
    int error = folder_make(folder, 0777) ? replace(&file, model) : errno;
    return !error || profile_fail(&file, 0, "cannot be saved: %s", strerror(error));
}
