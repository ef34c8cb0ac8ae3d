/* Applies a message to every existing address that its pattern matches. */
#pragma once

#include "control/addresses/call.h"

/* `text` is the end of the call's address, after any prefixes. */
void expand_pattern(struct call *call, const char *text);
