#pragma once

#include "load/loader.h"

enum { MAX_ACTIONS = 1024, MAX_PLAYS_OF_A_POST = 4096 };

/* Replaces the actions of an event or a class with those in `list`. */
void actions_read(struct loader *loader, struct declaration *owner, const struct value *list);

/* Sees that the posts with no delay that one post sets off are few, and come to an end. */
void actions_check_posts(struct loader *loader);

void actions_find_endless_posts(struct loader *loader);
