/* Applies a message to every existing address that its pattern matches. */
#pragma once

#include "control/addresses/call.h"

void expand_pattern(struct call *call, const char *text);
