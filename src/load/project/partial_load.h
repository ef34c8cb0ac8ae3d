/* A partial load compiles a /define on top of the previous model. It declares what is defined, all
 * that uses that, and all that any of those use, and the usual readers then compile just these. */
#pragma once

#include "load/project/definitions.h"

/* Returns whether a partial load is worth trying. */
bool partial_load_is_possible(const struct load_options *options);

/* Reads the definition, takes what it replaces out of the model, and declares the symbols to
 * compile, whose names it adds to `touched`. Returns false if the whole project must be compiled.
 */
bool partial_load_declare(struct definitions *definitions, struct names *touched);
