/* Runs SuperCollider's server as a peer, and writes its synth definitions and scores. */
#pragma once

#include "program.h"
#include "remote.h"
#include "workload.h"

enum { SINKS = 1000, SINK_CONTROLS = 1000 };

/* Renders the parts to mix.wav, with cubic interpolation, which is its best. */
struct usage scsynth_render(const struct part *parts, int count, double seconds);

/* Starts scsynth on a JACK server of its own, whose process it returns. The nodes 1 to SINKS do
 * nothing but hold their controls. */
pid_t scsynth_start(struct remote *remote);
