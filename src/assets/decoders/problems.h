/* Words what is wrong with an audio file. */
#pragma once

#include "assets/decoders/audio_info.h"
#include "base/macros.h"

/* A flaw is a reason why less plays than the file holds. */
enum flaw { FLAW_NONE, FLAW_HOLE, FLAW_TRUNCATED, FLAW_NEW_FORMAT, FLAW_UNREAD_REST };

/* Both record a fault and return false. */
PRINTF_LIKE(2, 3) bool problems_fail(struct audio_problems *problems, const char *format, ...);
bool problems_fail_with_errno(struct audio_problems *problems, int error);

/* FLAW_NONE is ignored. */
void problems_add_flaw(struct audio_problems *problems, enum flaw flaw, int64_t frame,
                       uint32_t rate);
