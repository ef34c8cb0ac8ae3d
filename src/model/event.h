#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/node.h"
#include "model/space.h"

/* A parameter that plays of an event need. */
struct parameter_use {
    const struct variable_def *def;
    bool carried; /* a client may set it on the play; never true of a global one */
};

struct event_def {
    uint32_t id;
    const struct node_def *root;
    uint32_t bus;
    bool persistent;
    bool spatial;
    const struct attenuation *attenuation; /* never NULL */
    enum multi_position multi_position;

    /* The rest is worked out from the whole tree, through references. */

    /* Each that it reads or lists, once, and after the one that it follows. */
    const struct parameter_use *parameters;
    uint32_t parameter_count;
    bool endless;   /* some node loops for ever */
    bool modulated; /* some node names a modulator */
    bool overrides; /* some reference has a `set` */
};

/* NULL if plays of the event have no use for the parameter. */
static inline const struct parameter_use *event_parameter(const struct event_def *event, uint32_t id)
{
    for (uint32_t i = 0; i < event->parameter_count; i++) {
        if (event->parameters[i].def->id == id)
            return &event->parameters[i];
    }
    return NULL;
}
