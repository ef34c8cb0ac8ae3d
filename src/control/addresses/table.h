/* The address table has one row for each shape of address. A new address is a row in table.c and,
 * if its arguments are of a new type, a value type in one of the files beside it. */
#pragma once

#include "control/dispatch/address.h"

extern const struct address addresses[];
extern const size_t address_count;

/* Returns the row of that shape, which must exist. */
const struct address *address_row(const char *shape);
