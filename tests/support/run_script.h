/* Plays a script on a project, in this process, as `foleyd render` does:
 *
 *     const struct run_result *result =
 *         run_script("events: {hum: {clip: tone440.wav, volume: -6}}", "0 /post/hum",
 *                    .seconds = 1);
 *     assert_near(tone_level(result, 440, 0, 1), -6, 0.01);
 *
 * Naming a clip creates it (clips.h), and run_result.h has the measurements. */
#pragma once

#include <stdint.h>

#include "foleyd/options/options.h"
#include "model/model.h"
#include "support/clips.h"
#include "support/run_result.h"
#include "support/test.h"
#include "support/text_buffer.h"

/* An option that is left out has the command line's default. */
struct run_options {
    double seconds; /* With 0, the run lasts until all is silent. */
    uint32_t rate, block, channels;
    const char *isa, *hrtf;
    uint64_t seed;
    bool holds_jobs; /* In a harness, jobs wait for harness_do_jobs(). */
    /* In a harness, PACED_CLIENT takes this many replies in a block, so long answers come in
     * slices. */
    size_t pace;
    /* These /error codes must come, in order. If this is NULL, no error may come. */
    const char *errors;
};

/* The members of a struct run_options follow the script. The test fails if the project or the
 * script has a mistake, or if any sample is not finite. */
#define run_script(project, script, ...) \
    run_script_with(project, script, (struct run_options){__VA_ARGS__})

const struct run_result *run_script_with(const char *project, const char *script,
                                         struct run_options run);

/* The project's text becomes foley.yaml in the scratch folder. The caller frees the model. */
const struct model *load_project_text(const char *project);
struct options options_for_run(struct run_options run);

/* Serves as a render_sink whose context is a struct run_result. */
bool keep_audio(void *result, const float *samples, uint32_t frames);
