/* Messages for every row of the address table, so that a new row is tested without being listed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/random.h"
#include "control/addresses/table.h"

/* A project that uses every feature, and has few voices. The addresses below name its parts. */
extern const char example_project[];

/* Lines for harness_send_at() that bring the first play, emitter and listener into being. */
extern const char example_scene[];

/* Returns the row's shape with a name in each slot: one at random, or the first if `random` is
 * NULL. A slot that is not known here gets its own noun. */
const char *example_address(const struct address *row, struct random *random);

/* Lists of arguments, of which some suit each row. The first is empty. */
extern const char *const example_arguments[];
extern const size_t example_argument_count;

struct example {
    const struct address *row;
    const char *arguments;
};

/* Returns every pair of a row and arguments that is not refused. The first call opens harnesses. */
const struct example *examples_accepted(size_t *count);

/* Random commands soon leave everything silent. These lines bring the sound back. */
extern const char example_revival[];

/* Returns a /define that changes the project in one of many ways. Some make later ones mistakes. */
const char *example_definition(struct random *random);
