/* All of a mix's stages at once: /mix/<mix>/replace, and the profiles that come to the same. */
#pragma once

#include "control/outbox.h"
#include "model/model.h"

/* Adds the command that gives a mix these stages. A capture gets a /mix/<mix>/replace, since the
 * file that they came from may have changed by the time that it is rendered. */
void stages_queue(struct control *control, struct request request, const char *address,
                  uint32_t mix, const struct stage_def *stages, uint32_t count);
