/* One turn at changing the project: the part that is done on a worker. */
#pragma once

#include "control/outbox.h"
#include "control/reload.h"
#include "load/load.h"
#include "osc/packet.h"

enum { MISTAKES_BYTES = 16384 };

struct revision {
    struct job job;
    struct list link;
    struct request request;
    struct room *room; /* where its client's messages wait, or NULL */
    uint64_t delivery;
    enum revision_type type;
    bool started, finished;
    const struct model_version *previous;

    struct model_version *version; /* NULL if it has failed */
    enum load_fault fault;
    struct sources sources;
    uint32_t mistake_count;
    char first_mistake[EXPLANATION_BYTES];
    char mistakes[MISTAKES_BYTES]; /* with the warnings; as many whole lines as fit */

    char address[OSC_MAX_ADDRESS + 1];
    char definition[];
};

/* NULL if memory runs out. */
struct revision *revision_create(enum revision_type type, const char *address,
                                 const char *definition);
void revision_free(struct revision *revision);
