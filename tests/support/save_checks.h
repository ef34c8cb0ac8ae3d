/* What must hold after any save, for the property test and the fuzzer. */
#pragma once

#include "base/random.h"
#include "load/saving/save.h"

/* Projects that are written in every awkward way. The list ends with NULL. */
extern const char *const awkward_projects[];

/* Returns the bytes of a file in the scratch folder, with a zero after them, until the next call.
 */
const char *scratch_contents(const char *name, size_t *size);

/* Saves random numbers for some mixer values of the model, which was loaded from foley.yaml in the
 * scratch folder. The test fails unless the file then loads to those numbers and no other change,
 * and has all its comments, spaces and marks, and nearly all its words. Returns the refusals'
 * causes, a line each, and puts the new model in the place of the old. */
const char *check_random_save(const struct model **model, struct random *random);
