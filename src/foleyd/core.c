#include "foleyd/core.h"

#include "foleyd/progress.h"
#include "foleyd/project.h"
#include "mix/headphones.h"
#include "os/log.h"

static void read_audio(struct streamer *streamer)
{
    struct progress progress = progress_begin("loading sounds");
    streamer_read_due(streamer, progress_show, &progress);
    progress_erase(&progress);
}

static struct headphones *load_head(void *context, char *cause, size_t size)
{
    struct core *core = context;
    core->headphones = engine_load_headphones(core->engine, core->hrtf, cause, size);
    return core->headphones;
}

static bool start_on_headphones(struct core *core)
{
    char cause[1024];
    if (load_head(core, cause, sizeof cause))
        engine_start_on_headphones(core->engine, core->headphones);
    else
        log_error("%s", cause);
    return core->headphones != NULL;
}

bool core_open(struct core *core, const struct model *model, const struct options *options,
               uint64_t fallback_seed, const struct control_hooks *hooks)
{
    *core = (struct core){.hrtf = options->hrtf ? options->hrtf : project_head()};
    core->kernels = options->isa == ISA_COUNT ? kernels_best() : kernels_for(options->isa);
    if (!core->kernels) {
        log_error("this processor, or this build, has no %s", isa_name(options->isa));
        return false;
    }
    core->seed = options->seeded          ? options->seed
                 : model->settings.seeded ? model->settings.seed
                                          : fallback_seed;
    struct engine_options engine_options = {core->kernels, core->seed, hooks_are_live(hooks)};
    core->link = link_create(&model->settings, options->rate, options->block, options->channels);
    if (core->link)
        core->streamer = streamer_create(
            &core->link->pages,
            (struct store_clock){&core->link->frame, options->rate, options->block});
    core->engine = core->streamer ? engine_create(model, core->link, &engine_options) : NULL;
    struct model_version *version = core->engine ? engine_first_version(core->engine) : NULL;
    if (version && options->headphones && !start_on_headphones(core)) {
        version->free(version);
        return false;
    }
    struct control_files files = {options->profiles, {core, load_head, core->headphones}};
    core->control =
        version ? control_create(version, core->link, core->streamer, &files, hooks) : NULL;
    if (core->control) {
        read_audio(core->streamer);
        return true;
    }
    if (version)
        version->free(version);
    log_error("out of memory");
    return false;
}

void core_close(struct core *core)
{
    engine_free(core->engine);
    control_free(core->control);
    headphones_free(core->headphones);
    streamer_free(core->streamer);
    link_free(core->link);
    *core = (struct core){0};
}

void core_warm(struct core *core)
{
    engine_warm(core->engine, control_play_count(core->control));
}
