/* Carries out commands, and writes their answers. */
#pragma once

#include "link/command.h"

struct engine;

/* Sets on a play that directly follow its post count as part of it. */
bool command_continues_post(const struct engine *engine, const struct command *command);

void command_run(struct engine *engine, struct command *command, const struct model *checked_by);
