/* Runs a core by lines of text, and checks all that comes out of it.
 *
 *     /address argument...   a message, as in a script
 *     [3                     opens a bundle, due 3 hundredths of a second from now
 *     ]                      closes it, and sends it if it is the outermost
 *     @2                     what follows is from client 2; client 3 is not trusted
 *     +5                     renders 5 blocks
 *     -5                     the same, while the control side and the disk are held up
 *
 * The first byte picks the rate, the block and the channels. All that follows a zero byte is sent
 * as one packet, just as it is. */
#pragma once

#include <stddef.h>

#include "model/model.h"

void session_run(const struct model *model, const char *text, size_t size);
