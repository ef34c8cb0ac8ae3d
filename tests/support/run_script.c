#include "support/run_script.h"

#include <limits.h>
#include <stdio.h>

#include "foleyd/render.h"
#include "load/load.h"
#include "support/scratch.h"

static void report(void *mistakes, bool is_mistake, const char *line)
{
    if (is_mistake)
        buffer_printf(mistakes, "\n%s", line);
}

const struct model *load_project_text(const char *project)
{
    clips_make(project);
    struct text_buffer mistakes = {0};
    struct load_options options = {.context = &mistakes, .report = report};
    const struct model *model = load_project(scratch_text("foley.yaml", project), &options);
    if (!model)
        fail_msg("the project does not load:%s", mistakes.text);
    return model;
}

struct options options_for_run(struct run_options run)
{
    struct options options;
    assert_true(options_parse(&options, 1, (char *[]){"foleyd", NULL}));
    static char profiles[PATH_MAX];
    snprintf(profiles, sizeof profiles, "%s", scratch_path("profiles"));
    options.profiles = profiles;
    options.seconds = run.seconds > 0 ? run.seconds : options.seconds;
    options.rate = run.rate ? run.rate : options.rate;
    options.block = run.block ? run.block : options.block;
    options.channels = run.channels ? run.channels : options.channels;
    options.hrtf = run.hrtf;
    options.seeded = run.seed != 0;
    options.seed = run.seed;
    for (enum isa isa = 0; run.isa && isa < ISA_COUNT; isa++) {
        if (strcmp(run.isa, isa_name(isa)) == 0)
            options.isa = isa;
    }
    return options;
}

bool keep_audio(void *result, const float *samples, uint32_t frames)
{
    result_add_audio(result, samples, frames);
    return true;
}

static void keep_message(void *result, double seconds, const struct osc_message *message)
{
    result_add_message(result, seconds, 0, message);
}

const struct run_result *run_script_with(const char *project, const char *script,
                                         struct run_options run)
{
    struct options options = options_for_run(run);
    clips_make(script);
    const struct model *model = load_project_text(project);
    struct script *lines = script_load(scratch_text("script.txt", script), options.rate);
    struct run_result *result = result_create(options.rate, options.channels);
    struct render_sink sink = {result, keep_audio, keep_message, NULL};
    bool done = lines && render_script(model, lines, &options, &sink) == RENDER_DONE;
    script_free(lines);
    model_release(model);

    const char *wanted = run.errors ? run.errors : "";
    if (strcmp(error_codes(result), wanted) != 0)
        fail_msg("the errors are not \"%s\" but: %s", wanted, sent_text(result, "/error"));
    assert_int_equal(done, !*wanted);
    if (result->frames > 0 && !isfinite(peak(result, 0, duration(result))))
        fail_msg("a sample is not finite");
    return result;
}
