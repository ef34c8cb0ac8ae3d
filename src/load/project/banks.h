/* Reads the section `banks`. A bank's symbols are compiled along with the main project's, whether
 * or not it is loaded. A load calls the functions in this order. */
#pragma once

#include "load/project/definitions.h"

/* Reads each bank's keys, and declares what its files hold. */
void banks_declare(struct definitions *definitions);

/* Tells each bank what it holds, once all events have been declared. */
void banks_list_contents(struct loader *loader);

/* Builds the main project's map, and warns of what is doubtful in it or in a bank's. */
void banks_check_maps(struct loader *loader);

/* A /define may break a bank that is not loaded. This gives such banks their `fault`, and returns
 * whether there are no other mistakes. */
bool banks_take_mistakes(struct loader *loader);

/* Returns the finished model with the right banks loaded, or NULL after a mistake. */
const struct model *banks_load(struct loader *loader);
