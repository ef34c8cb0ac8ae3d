/* A family makes an event for each file that its first starred clip matches. */
#pragma once

#include "load/context/loader.h"

/* Returns the names (const char *) that the family's files give, each once and in natural order.
 * The variables must have been read. */
struct array family_find_names(struct loader *loader, struct symbol *family);

/* Makes a declared event a member of the family. */
void family_add_member(struct loader *loader, struct symbol *family, struct symbol *member);

/* Gives each member its definition. The families must have been read. In a partial load, each
 * member keeps the root that it was declared with. */
void families_make_members(struct loader *loader);
