/* Derives the acoustic map from the zones and portals of the main project and the loaded banks. */
#pragma once

#include "model/model.h"

/* Why a bank cannot be loaded. */
struct bank_fault {
    uint32_t bank;
    char text[640];
};

/* Gives a model that is not yet shared its zones and portals in force, and its zone tree. Returns
 * false if two of them share a name, or there are too many, or memory runs out. */
bool map_build(struct model *model, struct bank_fault *fault);
