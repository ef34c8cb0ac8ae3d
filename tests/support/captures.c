#include "support/captures.h"

#include <stdio.h>

#include "control/dispatch/dispatcher.h"
#include "foleyd/render.h"
#include "osc/script.h"
#include "support/scratch.h"

static FILE *script;
static uint32_t rate;

static void write_line(void *context, int64_t frame, const struct osc_message *message)
{
    (void)context;
    fprintf(script, "%.6f ", (double)frame / rate);
    script_print(script, message);
}

void captures_begin(struct harness *harness)
{
    control_dispatcher(harness->core.control)->host->hooks.capture = write_line;
    rate = harness->result->rate;
    script = fopen(scratch_path("capture.txt"), "w");
    assert_non_null(script);
}

static void keep_none(void *result, double seconds, const struct osc_message *message)
{
    (void)result, (void)seconds, (void)message;
}

const struct run_result *captures_render(const struct harness *harness, const char *project)
{
    assert_int_equal(fclose(script), 0);
    struct options options = harness->options;
    options.seconds = duration(harness->result);
    struct script *lines = script_load(scratch_path("capture.txt"), rate);
    const struct model *model = load_project_text(project);
    struct run_result *replay = result_create(rate, options.channels);
    assert_non_null(lines);
    render_script(model, lines, &options,
                  &(struct render_sink){replay, keep_audio, keep_none, NULL});
    script_free(lines);
    model_release(model);
    return replay;
}
