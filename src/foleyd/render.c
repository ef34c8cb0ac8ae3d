#include "foleyd/render.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/units.h"
#include "control/clock.h"
#include "foleyd/core.h"
#include "output/wav_file.h"

enum { LONGEST_TAIL_SECONDS = 10 };

struct render {
    const struct options *options;
    const struct render_sink *sink;
    struct core core;
    struct script *script;
    int64_t frame;     /* where the block in hand begins */
    int64_t last_line; /* the frame of the last one sent */
    int64_t length;    /* far off until it is known */
    bool quit;
};

static const struct client the_script;

static void print_reply(void *context, const struct client *client,
                        const struct osc_message *message)
{
    (void)client;
    const struct render *render = context;
    render->sink->message(render->sink->context, (double)render->frame / render->options->rate,
                          message);
}

static void status(void *context, struct host_status *status)
{
    const struct render *render = context;
    *status = (struct host_status){.device = "null", .isa = render->core.kernels->name};
}

static void quit(void *context)
{
    ((struct render *)context)->quit = true;
}

/* Sends the lines that fall in this block, tagged with their frames. */
static bool send_lines(struct render *render)
{
    int64_t end = MIN(render->frame + render->options->block, render->length);
    for (int64_t frame = 0; (frame = script_next_frame(render->script)) >= 0 && frame < end;) {
        size_t size = 0;
        const void *bundle =
            script_take_bundle(render->script, clock_tag_of(frame, render->options->rate), &size);
        if (!bundle) {
            log_error("out of memory");
            return false;
        }
        control_receive(render->core.control, &the_script, bundle, size);
        render->last_line = frame;
    }
    control_keep_alive(render->core.control, &the_script);
    control_poll(render->core.control);
    return true;
}

/* With no length given, it ends when the script is done and all is silent. */
static void find_length(struct render *render, const float *block)
{
    const struct options *options = render->options;
    if (options->seconds >= 0 || (script_next_frame(render->script) >= 0 && !render->quit))
        return;
    int64_t length = render->last_line + (int64_t)LONGEST_TAIL_SECONDS * options->rate;
    if (render->quit || (control_is_idle(render->core.control) &&
                         samples_are_silent(block, (size_t)options->block * options->channels)))
        length = MIN(length, render->frame + options->block);
    render->length = MIN(render->length, length);
}

static bool run(struct render *render, float *block)
{
    const struct options *options = render->options;
    int64_t delay = engine_delay(render->core.engine);
    for (; render->frame - delay < render->length; render->frame += options->block) {
        if (render->quit) {
            memset(block, 0, (size_t)options->block * options->channels * sizeof *block);
        } else {
            if (!send_lines(render))
                return false;
            engine_advance(render->core.engine);
            control_refill(render->core.control);
            engine_mix(render->core.engine, block);
        }
        if (render->frame < render->length)
            control_poll(render->core.control);
        find_length(render, block);

        int64_t first = MAX(delay - render->frame, 0);
        int64_t end = MIN(render->length - (render->frame - delay), (int64_t)options->block);
        if (first < end && !render->sink->audio(render->sink->context,
                                                block + first * options->channels, end - first))
            return false;
    }
    return control_error_count(render->core.control) == 0;
}

bool render_script(const struct model *model, struct script *script, const struct options *options,
                   const struct render_sink *sink)
{
    struct render render = {.options = options, .sink = sink, .script = script};
    render.length =
        options->seconds < 0 ? INT64_MAX / 2 : llround(options->seconds * options->rate);
    struct control_hooks hooks = {&render, print_reply, status, quit, .run_job = NULL};
    float *block = calloc((size_t)options->block * options->channels, sizeof *block);
    if (!block)
        log_error("out of memory");
    bool done = block && core_open(&render.core, model, options, 1, &hooks) && run(&render, block);
    core_close(&render.core);
    free(block);
    return done;
}

static bool write_audio(void *file, const float *samples, uint32_t frames)
{
    return wav_file_write(file, samples, frames);
}

static void print_message(void *file, double seconds, const struct osc_message *message)
{
    (void)file;
    printf("%.6f ", seconds);
    script_print(stdout, message);
}

bool render_to_file(const struct model *model, const struct options *options)
{
    struct script *script = script_load(options->script, options->rate);
    struct wav_file *file =
        script ? wav_file_create(options->output, options->rate, options->channels, 0) : NULL;
    bool done = false;
    if (file) {
        struct render_sink sink = {file, write_audio, print_message};
        done = render_script(model, script, options, &sink);
        done &= wav_file_close(file);
    }
    script_free(script);
    return done;
}
