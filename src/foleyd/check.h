/* What `foleyd check` prints of a project that has no mistakes. */
#pragma once

#include "model/model.h"

/* Prints the counts of events and files, and the memory that the audio would take. */
void check_print_summary(const struct model *model);
