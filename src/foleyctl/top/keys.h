/* Applies key presses to the view. */
#pragma once

#include "foleyctl/top/view.h"

/* Takes the terminated bytes of one read from the terminal. Returns false if they ask to quit. */
bool keys_press(struct view *view, const char *keys);
