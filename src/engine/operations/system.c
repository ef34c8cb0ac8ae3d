#include "engine/modulation/generator.h"
#include "engine/operations/operations.h"
#include "engine/state.h"

static double statistic(const struct engine *engine, enum engine_stat which)
{
    const struct settings *settings = &engine->model->settings;
    double pool = settings->real_voices + settings->virtual_voices;
    switch (which) {
    case STAT_REAL:
        return engine->mixer.real;
    case STAT_VIRTUAL:
        return engine->plays.claimed - engine->mixer.real;
    case STAT_FREE:
        return fmax(pool - engine->plays.claimed, 0);
    case STAT_LOOPS:
        return engine->plays.loops;
    case STAT_BUDGET:
        return settings->real_voices;
    case STAT_POOL:
        return pool;
    case STAT_PLAYS:
        return engine->plays.pool.used;
    case STAT_EMITTERS:
        return engine->emitters.count;
    case STAT_STOLEN:
        return engine->admission.stolen;
    case STAT_DROPPED:
        return engine->plays.dropped;
    case STAT_DEFERRED:
        return engine->deferred;
    case STAT_LOST:
        return engine->reports.lost;
    case STAT_ROUTES:
        return engine->trails.chosen;
    case STAT_TIME:
        break;
    }
    return (double)engine->now / engine->rate;
}

enum outcome tell_stat(struct engine *engine, struct command *command, const struct target *target)
{
    (void)target;
    ranking_end_frame(engine);
    command->number = statistic(engine, command->which);
    return OUTCOME_DONE;
}

enum outcome reseed(struct engine *engine, struct command *command, const struct target *target)
{
    (void)target;
    engine->random.state = engine->seed = command->seed;
    history_forget(&engine->history);
    generators_reseed(engine);
    return OUTCOME_DONE;
}

enum outcome install(struct engine *engine, struct command *command, const struct target *target)
{
    (void)target;
    version_install(engine, CONTAINER_OF(command->version, struct understudy, version),
                    command->which);
    return OUTCOME_DONE;
}
