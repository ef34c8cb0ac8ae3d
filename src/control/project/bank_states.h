/* Follows each bank from being loaded in the engine until its audio has been read, and sends
 * /on/bank. */
#pragma once

#include "control/feedback/feedback.h"
#include "control/project/versions.h"

struct bank_states {
    const struct project_versions *versions;
    struct feedback *feedback;
    struct list loading;
};

void bank_states_init(struct bank_states *states, const struct project_versions *versions,
                      struct feedback *feedback);
void bank_states_free(struct bank_states *states);

/* Notes that the engine has installed the version after the one that has this model. */
void bank_states_note_install(struct bank_states *states, const struct model *before);

/* Tells of the banks whose audio has come. */
void bank_states_poll(struct bank_states *states);

/* Returns "unloaded", "loading" or "loaded". */
const char *bank_state_name(const struct bank_states *states, uint32_t bank);
