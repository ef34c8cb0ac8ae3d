#include "foleyd/core.h"

#include "base/log.h"

bool core_open(struct core *core, const struct model *model, const struct options *options,
               uint64_t fallback_seed, const struct control_hooks *hooks)
{
    *core = (struct core){0};
    core->kernels = options->isa == ISA_COUNT ? kernels_best() : kernels_for(options->isa);
    if (!core->kernels) {
        log_error("this processor, or this build, has no %s", isa_name(options->isa));
        return false;
    }
    uint64_t seed = options->seeded          ? options->seed
                    : model->settings.seeded ? model->settings.seed
                                             : fallback_seed;
    struct engine_options engine_options = {core->kernels, seed};
    core->link = link_create(&model->settings, options->rate, options->block, options->channels);
    if (core->link)
        core->link->pages = pages_create(model);
    core->control = core->link && core->link->pages
                        ? control_create(model, core->link, options->profiles, hooks)
                        : NULL;
    core->engine = core->control ? engine_create(model, core->link, &engine_options) : NULL;
    if (!core->engine)
        log_error("out of memory");
    return core->engine != NULL;
}

void core_close(struct core *core)
{
    engine_free(core->engine);
    control_free(core->control);
    link_free(core->link);
    *core = (struct core){0};
}
