/* Captures a harness's session, and renders the capture. */
#pragma once

#include "support/harness.h"

void captures_begin(struct harness *harness);

/* Ends the capture, and renders it with that project for as long as the harness has run. */
const struct run_result *captures_render(const struct harness *harness, const char *project);
