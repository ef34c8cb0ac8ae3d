/* Saving and loading a mix's profile. A save asks the engine for the stages and then writes them; a
 * load reads them and then gives them to the engine. Meanwhile the client's messages wait. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "link/command.h"

struct call;
struct control;
struct delivery;
struct reply;

struct errands {
    const char *folder; /* borrowed */
    struct list all;
    uint32_t count, saves;
};

void errands_init(struct errands *errands, const char *folder);
void errands_free(struct errands *errands);

/* The call names the mix in `subject` and the profile in `id`. */
bool errand_save(struct call *call);
bool errand_load(struct call *call);

/* For a save's command: it has come back; and it is done with. */
void errand_write(const struct reply *reply);
void errand_release(const struct command *command);

/* For a delivery that has been refused as a whole. */
void errands_withdraw(const struct delivery *delivery);

/* Starts the loads that were waiting for saves. */
void errands_resume(struct control *control);
