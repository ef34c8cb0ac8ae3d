/* Which clips a load need not decode. */
#pragma once

#include "load/decode.h"
#include "load/loader.h"

/* Whether the clip is in the form that the file's users wish, with every pin that they need. */
bool reuse_suits(const struct clip *clip, struct clip_stamp stamp, const struct clip_file *file);

/* The previous model's clip, if it suits and the file is the same; the file then has its stamp. */
const struct clip *reuse_previous(struct loader *loader, struct clip_file *file);
