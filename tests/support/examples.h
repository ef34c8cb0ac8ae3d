/* Messages for every row of the address table, so that a new row is tested without being listed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/random.h"
#include "control/addresses/address.h"

/* A project that uses every feature, and has few voices. The addresses below name its parts. */
extern const char example_project[];

/* Lines for desk_say_at() that bring the first play, emitter and listener into being. */
extern const char example_scene[];

/* The row's shape with a name in each slot: one at random, or the first if `random` is NULL.
 * A slot that is not known here gets its own noun. */
const char *example_address(const struct address *row, struct random *random);

/* Lists of arguments, of which some suit each row. The first is empty. */
extern const char *const example_arguments[];
extern const size_t example_argument_count;
