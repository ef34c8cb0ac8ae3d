/* Keeps what a client's definition names inside the project's folder. */
#pragma once

#include "load/files/project_files.h"

/* Returns whether `name` may lead to the normalised path. A refusal is a mistake whose text does
 * not depend on what exists outside the folder. */
bool confine_allows(struct project_files *project, const struct value *name, const char *path);

/* Works as confine_allows() does, and also refuses a path that fits several entries which differ
 * only in form. If the path is missing, the watcher is told to expect it in any form. */
bool confine_admits(struct project_files *project, const struct value *name, const char *path);

/* Returns the normalised path that a value names, counting from the file that the value is in.
 * Returns NULL after a mistake, which includes a path that is not allowed. */
const char *confine_read_path(struct project_files *project, const struct value *value);
