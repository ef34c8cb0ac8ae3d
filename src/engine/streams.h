/* Keeps the pages of streamed clips coming, and makes a voice virtual before it runs dry. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "model/node.h"

struct engine;
struct node;

struct streams {
    struct list clips; /* the sounding clips that are streamed */
    bool any;          /* the project has some, or has had */
};

void streams_init(struct engine *engine);

/* At the end of a block's commands: asks for what will be needed soon, or might be. */
void streams_want(struct engine *engine);
void streams_want_clip(const struct node *node);

/* For a node that may be started that many seconds in, without notice. */
void streams_anticipate(struct engine *engine, const struct node_def *def, double seconds);

/* Before the block is mixed: starves the clips that lack their pages, and revives the rest. */
void streams_check(struct engine *engine);
