#include "foleyd/render.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/units.h"
#include "control/clock.h"
#include "foleyd/core.h"
#include "os/log.h"

/* Both cuts count from the last line of the script. */
enum { ENDLESS_CUT_SECONDS = 10, LATEST_CUT_SECONDS = 3600 };

#define UNKNOWN_LENGTH (INT64_MAX / 2)

struct render {
    const struct options *options;
    const struct render_sink *sink;
    struct core core;
    struct script *script;
    int64_t frame;     /* The present block begins at this frame. */
    int64_t last_line; /* The last line that was sent has this frame. */
    int64_t length;
    int64_t written;   /* The sink has had so many frames. */
    int64_t quiet_end; /* This will be the length, unless an echo breaks the present silence. */
    const struct model *model; /* This retains the latest model that the sink has been shown. */
    bool quit;
};

static const struct client script_client;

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
        control_receive(render->core.control, &script_client, bundle, size);
        render->last_line = frame;
    }
    control_keep_alive(render->core.control, &script_client);
    control_poll(render->core.control);
    return true;
}

static bool show_project(struct render *render)
{
    const struct model *model = control_model(render->core.control);
    if (model == render->model || !render->sink->project)
        return true;
    model_release(render->model);
    render->model = model_retain(model);
    return render->sink->project(render->sink->context, model);
}

/* Returns the frame at which to cut what still plays, if that is within this block. */
static int64_t find_cut(const struct render *render)
{
    int64_t rate = render->options->rate, end = render->frame + render->options->block;
    int64_t earliest = render->last_line + ENDLESS_CUT_SECONDS * rate;
    int64_t latest = render->last_line + LATEST_CUT_SECONDS * rate;
    if (end >= earliest && engine_has_only_endless_plays(render->core.engine, render->last_line)) {
        int64_t cut = render->frame < earliest ? earliest : end;
        log_info("endless plays were cut at %.1f s; --seconds sets the length",
                 (double)cut / (double)rate);
        return cut;
    }
    if (end < latest)
        return UNKNOWN_LENGTH;
    log_info("the sound was cut an hour after the last line; --seconds sets the length");
    return latest;
}

static void find_length(struct render *render, const float *block)
{
    if (render->length != UNKNOWN_LENGTH ||
        (script_next_frame(render->script) >= 0 && !render->quit))
        return;
    int64_t end = render->frame + render->options->block;
    bool is_quiet =
        control_is_idle(render->core.control) &&
        samples_are_silent(block, (size_t)render->options->block * render->options->channels);
    render->quiet_end = is_quiet ? MIN(render->quiet_end, end) : UNKNOWN_LENGTH;
    if (render->quit)
        render->length = end;
    else if (is_quiet && !engine_is_sounding(render->core.engine))
        render->length = render->quiet_end;
    else
        render->length = find_cut(render);
}

/* The block's first frame is `start` in the file. Silence that was held back comes before it. */
static bool write_block(struct render *render, const float *block, int64_t start)
{
    static float silence[BLOCK_MAX * ENGINE_MAX_CHANNELS];
    const struct options *options = render->options;
    int64_t end = MIN(start + options->block, MIN(render->length, render->quiet_end));
    while (render->written < end) {
        bool is_held_back = render->written < start;
        int64_t count = MIN((is_held_back ? MIN(start, end) : end) - render->written, BLOCK_MAX);
        const float *samples =
            is_held_back ? silence : block + (render->written - start) * options->channels;
        if (!render->sink->audio(render->sink->context, samples, (uint32_t)count))
            return false;
        render->written += count;
    }
    return true;
}

static bool run(struct render *render, float *block)
{
    const struct options *options = render->options;
    int64_t delay = engine_delay(render->core.engine);
    render->core.link->pages.are_never_late = true;
    if (!script_may_name(render->script, "loudness"))
        control_forgo_loudness(render->core.control);
    for (; render->frame - delay < render->length; render->frame += options->block) {
        if (render->quit) {
            memset(block, 0, (size_t)options->block * options->channels * sizeof *block);
        } else {
            if (!send_lines(render) || !show_project(render))
                return false;
            engine_advance(render->core.engine);
            streamer_fill(render->core.streamer);
            engine_mix(render->core.engine, block);
        }
        if (render->frame < render->length)
            control_poll(render->core.control);
        find_length(render, block);
        if (!write_block(render, block, render->frame - delay))
            return false;
    }
    return show_project(render);
}

enum render_result render_script(const struct model *model, struct script *script,
                                 const struct options *options, const struct render_sink *sink)
{
    struct render render = {.options = options,
                            .sink = sink,
                            .script = script,
                            .quiet_end = UNKNOWN_LENGTH,
                            .model = model_retain(model)};
    render.length =
        options->seconds < 0 ? UNKNOWN_LENGTH : llround(options->seconds * options->rate);
    struct control_hooks hooks = {&render, print_reply, status, quit, .run_job = NULL};
    float *block = calloc((size_t)options->block * options->channels, sizeof *block);
    if (!block)
        log_error("out of memory");
    bool done = block && core_open(&render.core, model, options, 1, &hooks) && run(&render, block);
    enum render_result result = !done ? RENDER_FAILED
                                : control_error_count(render.core.control) > 0
                                    ? RENDER_DONE_WITH_ERRORS
                                    : RENDER_DONE;
    core_close(&render.core);
    model_release(render.model);
    free(block);
    return result;
}
