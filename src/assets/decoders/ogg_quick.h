/* Probes a plain Vorbis or Opus file from its two ends, several times as fast as the libraries. */
#pragma once

#include <opusfile.h>

#include "assets/decoders/decoder.h"

/* Each returns false, and leaves the probe alone, if anything about the file is unusual. */
bool ogg_quick_probe_vorbis(const struct input *input, struct probe *probe);
/* The probe counts at 48 kHz, whatever rate the head states. */
bool ogg_quick_probe_opus(const struct input *input, struct probe *probe, OpusHead *head);
