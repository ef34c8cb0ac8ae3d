/* Turns a subtree of addresses into OSCQuery's JSON, on any thread. */
#pragma once

#include <jansson.h>

#include "server/http/oscquery/subtree.h"

/* Returns the node at the subtree's path, with all below it, or NULL if memory runs out. */
json_t *nodes_of(const struct subtree *subtree, const char *path);
