/* Statistics, the seed, headphones, and installing a new version of the project. */
#include "engine/operations/handler.h"
#include "engine/update/virtualization.h"

static double statistic(const struct plays *plays, enum engine_stat which)
{
    const struct world *world = plays->world;
    const struct voice_pool *pool = &plays->voice_pool;
    switch (which) {
    case STAT_REAL:
        return world->mixer.voices.owned;
    case STAT_VIRTUAL:
        return pool->claimed - world->mixer.voices.owned;
    case STAT_FREE:
        return fmax((double)voice_pool_size(plays) - pool->claimed, 0);
    case STAT_LOOPS:
        return pool->loops;
    case STAT_BUDGET:
        return world->model->settings.real_voices;
    case STAT_POOL:
        return voice_pool_size(plays);
    case STAT_PLAYS:
        return plays->pool.used;
    case STAT_EMITTERS:
        return world->space.emitters.count;
    case STAT_STOLEN:
        return pool->stolen;
    case STAT_DROPPED:
        return pool->dropped;
    case STAT_DEFERRED:
        return world->budget.deferred_blocks;
    case STAT_LOST:
        return world->reports.lost;
    case STAT_ROUTES:
        return world->space.rooms.selected_routes;
    case STAT_WAITS:
        return plays->waits;
    case STAT_TIME:
        break;
    }
    return (double)world->clock.now / world->clock.rate;
}

static enum outcome tell_stat(struct command_context *context, struct command *command,
                              struct target *target)
{
    (void)target;
    plays_apply_grants(ranking_end_frame(&context->plays->ranking));
    command->number = statistic(context->plays, command->which);
    return OUTCOME_DONE;
}

const struct handler stat_handler = {.run = tell_stat, .recheck = needs_no_recheck};

static enum outcome reseed(struct command_context *context, struct command *command,
                           struct target *target)
{
    (void)target;
    context->nodes->random.state = command->seed;
    history_forget_picks(&context->plays->history);
    modulators_reseed(&context->world->modulators, command->seed);
    return OUTCOME_DONE;
}

const struct handler seed_handler = {.run = reseed, .recheck = needs_no_recheck};

static enum outcome access_headphones(struct command_context *context, struct command *command,
                                      struct target *target)
{
    (void)target;
    struct mixer *mixer = &context->world->mixer;
    if (command->access != ACCESS_SET) {
        command->number = mixer_is_on_headphones(mixer);
        return OUTCOME_DONE;
    }
    /* A timed switch to the speakers may have been sent before the head was read. */
    struct headphones *head = mixer->headphones ? mixer->headphones : command->headphones.loaded;
    if (head)
        mixer_switch_headphones(mixer, head, command->headphones.is_on);
    return OUTCOME_DONE;
}

const struct handler headphones_handler = {.run = access_headphones, .recheck = needs_no_recheck};

static enum outcome install(struct command_context *context, struct command *command,
                            struct target *target)
{
    (void)target;
    if (command->version)
        versions_install(context->versions, model_tables_of(command->version), command->which);
    return OUTCOME_DONE;
}

const struct handler install_handler = {.run = install, .recheck = needs_no_recheck};
