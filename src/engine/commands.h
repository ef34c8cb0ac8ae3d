/* Carries out commands, and writes their answers. */
#pragma once

#include "link/command.h"

struct engine;

void command_run(struct engine *engine, struct command *command, const struct model *checked_by);
