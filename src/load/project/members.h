/* Declares the members of families, wherever nothing else has their names. */
#pragma once

#include "load/project/definitions.h"

/* All that is written out must have been declared, and the variables must have been read. */
void members_declare(struct definitions *definitions);
