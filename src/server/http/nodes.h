/* A survey as OSCQuery's JSON. For any thread. */
#pragma once

#include <jansson.h>

#include "server/http/survey.h"

/* The node at the surveyed path, with all below it. NULL if memory runs out. */
json_t *nodes_of(const struct survey *survey, const char *path);
