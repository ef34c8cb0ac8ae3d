/* Changes the model under a running engine. Installing a version swaps its tables in, and has each
 * module carry its live values over. An old version lasts for as long as anything plays by it. */
#pragma once

#include "engine/reload/model_tables.h"
#include "engine/update/updater.h"

struct versions {
    struct updater *updater;
    struct model_tables *current;
    struct list old; /* The oldest is first. */
    struct dormant_values dormant;
};

void versions_init(struct versions *versions, struct arena *arena, struct updater *updater);
void versions_install_first(struct versions *versions, struct model_tables *tables);

/* With INSTALL_RESET, all plays end and all values are as the model gives them. */
void versions_install(struct versions *versions, struct model_tables *tables,
                      enum install_kind kind);

/* Hands the old versions that nothing uses back to the control side. */
void versions_retire(struct versions *versions);
