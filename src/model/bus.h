/* The definition of a mixing bus. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "model/effect.h"
#include "model/node.h"

#define BUS_MAX_DB 12.0f

enum { MASTER_BUS = 0 };

struct bus_def {
    uint32_t id;
    uint32_t parent; /* The master's parent is NO_ID. */
    float volume, lowpass, highpass;
    bool mute;
    uint32_t voices; /* The most real voices on and below the bus, or UINT32_MAX for no limit. */
    struct channel_strip strip;
    struct property_inputs inputs; /* A bus has no inputs for pitch or pan. */
};
