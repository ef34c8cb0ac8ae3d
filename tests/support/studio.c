#include "support/studio.h"

#include <limits.h>
#include <stdio.h>

#include "foleyd/render.h"
#include "load/load.h"
#include "support/scratch.h"

static void report(void *mistakes, bool is_mistake, const char *line)
{
    if (is_mistake)
        draft_add(mistakes, "\n%s", line);
}

struct model *studio_load(const char *project)
{
    clips_make(project);
    struct draft mistakes = {0};
    struct load_options options = {.context = &mistakes, .report = report};
    struct model *model = load_project(scratch_text("foley.yaml", project), &options);
    if (!model)
        fail_msg("the project does not load:%s", mistakes.text);
    return model;
}

struct options studio_options(struct session session)
{
    struct options options;
    assert_true(options_parse(&options, 1, (char *[]){"foleyd", NULL}));
    static char profiles[PATH_MAX];
    snprintf(profiles, sizeof profiles, "%s", scratch_path("profiles"));
    options.profiles = profiles;
    options.seconds = session.seconds > 0 ? session.seconds : options.seconds;
    options.rate = session.rate ? session.rate : options.rate;
    options.block = session.block ? session.block : options.block;
    options.channels = session.channels ? session.channels : options.channels;
    options.seeded = session.seed != 0;
    options.seed = session.seed;
    for (enum isa isa = 0; session.isa && isa < ISA_COUNT; isa++) {
        if (strcmp(session.isa, isa_name(isa)) == 0)
            options.isa = isa;
    }
    return options;
}

bool keep_audio(void *take, const float *samples, uint32_t frames)
{
    take_add_audio(take, samples, frames);
    return true;
}

static void keep_message(void *take, double seconds, const struct osc_message *message)
{
    take_add_message(take, seconds, 0, message);
}

const struct take *studio_perform(const char *project, const char *script, struct session session)
{
    struct options options = studio_options(session);
    clips_make(script);
    struct model *model = studio_load(project);
    struct script *lines = script_load(scratch_text("script.txt", script), options.rate);
    struct take *take = take_create(options.rate, options.channels);
    struct render_sink sink = {take, keep_audio, keep_message, NULL};
    bool done = lines && render_script(model, lines, &options, &sink) == RENDER_DONE;
    script_free(lines);
    model_release(model);

    const char *wanted = session.errors ? session.errors : "";
    if (strcmp(error_codes(take), wanted) != 0)
        fail_msg("the errors are not \"%s\" but: %s", wanted, said(take, "/error"));
    assert_int_equal(done, !*wanted);
    if (take->frames > 0 && !isfinite(peak(take, 0, duration(take))))
        fail_msg("a sample is not finite");
    return take;
}
