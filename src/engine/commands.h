/* Finds a command's target, and runs its operation's handler. */
#pragma once

#include "engine/operations/handler.h"

/* Returns NULL for an operation that only keeps a place in the order of commands. */
const struct handler *command_handler(enum operation operation);

/* `checked_by` is the model that the control side checked the command against. */
void command_run(struct command_context *context, struct command *command,
                 const struct model *checked_by);

/* The sets on a play that directly follow its post count as part of the post. */
bool command_continues_post(const struct command_context *context, const struct command *command);

/* Admits the pending play, if there is one, and runs its nodes. */
void commands_finish_post(struct command_context *context);

/* Has the controls follow the mixes that commands have switched. Call it before time moves on. */
void commands_finish_mixes(struct command_context *context);

/* Runs a command whose travel ends on this frame. Returns false if there is none. */
bool commands_run_next_arrival(struct command_context *context);
