#pragma once

/* Reads the actions of events and classes, and checks the chains of posts that they make. */
#include "load/context/loader.h"

enum { MAX_ACTIONS = 1024, MAX_PLAYS_OF_A_POST = 4096 };

/* Replaces the actions of an event or a class with those in `list`. */
void actions_read(struct loader *loader, struct symbol *owner, const struct value *list);

/* Checks that the undelayed posts that one post sets off are few, and come to an end. */
void actions_check_posts(struct loader *loader);

/* Sets `posts_for_ever` on each event whose actions lead into a cycle of posts. */
void actions_find_endless_posts(struct loader *loader);
