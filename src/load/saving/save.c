#include "load/saving/save.h"

#include <stdio.h>

const struct model *project_save(const struct model *model, struct save *save)
{
    (void)model;
    snprintf(save->fault, sizeof save->fault, "the project cannot be written");
    return NULL;
}
