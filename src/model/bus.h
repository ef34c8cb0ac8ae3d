#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "model/effect.h"
#include "model/node.h"

#define BUS_MAX_DB 12.0f

enum { MASTER_BUS = 0 };

struct bus_def {
    uint32_t id;
    uint32_t parent; /* NO_ID for the master */
    float volume, lowpass, highpass;
    bool mute;
    uint32_t voices; /* the most real ones on it and below it; UINT32_MAX for no limit */
    struct channel_strip strip;
    struct property_inputs inputs; /* never of pitch or pan */
};
