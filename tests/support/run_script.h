/* Plays a script on a project, in this process, as `foleyd render` does:
 *
 *     const struct run_result *take = run_script("events: {hum: {clip: tone440.wav, volume: -6}}",
 *                                       "0 /post/hum", .seconds = 1);
 *     assert_near(tone_level(take, 440, 0, 1), -6, 0.01);
 *
 * Clips come into being by being named (clips.h); take.h has the measurements. */
#pragma once

#include <stdint.h>

#include "foleyd/options/options.h"
#include "model/model.h"
#include "support/clips.h"
#include "support/run_result.h"
#include "support/test.h"
#include "support/text_buffer.h"

/* What is left out is as on the command line. */
struct run_options {
    double seconds; /* else until all is silent */
    uint32_t rate, block, channels;
    const char *isa;
    uint64_t seed;
    bool holds_jobs; /* for a harness: see harness_do_jobs() */
    size_t pace;     /* for a harness: replies in a block. With it, long answers come in slices */
    const char
        *errors; /* the codes of the /error replies that must come, in order; else none may */
};

/* After the script come the fields of a session. The test fails if the project or the script has a
 * mistake, or if any sample is not finite. */
#define run_script(project, script, ...) \
    run_script_with(project, script, (struct run_options){__VA_ARGS__})

const struct run_result *run_script_with(const char *project, const char *script,
                                         struct run_options session);

/* The project's text becomes foley.yaml in the scratch folder. The caller frees the model. */
struct model *load_project_text(const char *project);
struct options options_for_run(struct run_options session);

/* For a render_sink whose context is a take. */
bool keep_audio(void *result, const float *samples, uint32_t frames);
