#include "engine/batches.h"

/* Commands may take about a millisecond at once, and a fifth of the time. */
enum { MOST_COST = 1 << 15, COST_A_SECOND = 6 << 20 };

/* A play that takes another's voice is mixed beside it while that one fades, so these cost far more
 * than their commands do. */
enum { MOST_VOICE_STARTS = 128, VOICE_STARTS_A_SECOND = 12000 };

/* A long block may spend all that it is given, even if that is over the usual most. */
static struct allowance allowance_create(double most, double for_each_block)
{
    most = fmax(most, for_each_block);
    return (struct allowance){most, most, for_each_block, 0};
}

/* No debt is carried over, so something is done in every block. */
static void allowance_refill(struct allowance *allowance)
{
    allowance->left = fmin(fmax(allowance->left, 0) + allowance->for_each_block, allowance->most);
}

static void allowance_spend(struct allowance *allowance, uint64_t amount, bool begins_packet)
{
    allowance->left -= (double)amount;
    allowance->spent_on_packet = (begins_packet ? 0 : allowance->spent_on_packet) + (double)amount;
}

/* A packet that has begun is cut short only if it is too large by itself. */
static bool allowance_stops(const struct allowance *allowance, bool begins_packet)
{
    return allowance->left < 0 && (begins_packet || allowance->spent_on_packet > allowance->most);
}

void batches_init(struct batches *batches, struct arena *arena, bool is_live)
{
    const struct engine_clock *clock = &batches->context.world->clock;
    /* A render has no deadline, which is as if its blocks lasted for ever. */
    double seconds = is_live ? (double)clock->block / clock->rate : INFINITY;
    heap_init(&batches->due, arena, LINK_MAX_BATCHES);
    batches->cost = allowance_create(MOST_COST, COST_A_SECOND * seconds);
    batches->voice_starts = allowance_create(MOST_VOICE_STARTS, VOICE_STARTS_A_SECOND * seconds);
}

void batches_take(struct batches *batches)
{
    struct world *world = batches->context.world;
    allowance_refill(&batches->cost);
    allowance_refill(&batches->voice_starts);
    struct batch *batch = NULL;
    while (reports_have_room(&world->reports, 1) && ring_pop(&world->link->batches, &batch)) {
        reports_reserve(&world->reports);
        heap_put(&batches->due, &batch->due, MAX(batch->frame, world->clock.block_start));
    }
}

static bool has_time(const struct batches *batches, bool begins_packet)
{
    return !allowance_stops(&batches->cost, begins_packet) &&
           !allowance_stops(&batches->voice_starts, begins_packet);
}

int64_t batches_next_frame(const struct batches *batches)
{
    return has_time(batches, true) ? heap_least_key(&batches->due) : INT64_MAX;
}

/* Only a pattern's commands may be parted, since a capture records each of those as a message. A
 * post stays with the sets that follow it. */
static bool must_wait(const struct batches *batches, const struct command *command)
{
    return !has_time(batches, command->begins_packet) && !command->with_post &&
           !command->continues_message && !command_continues_post(&batches->context, command) &&
           reports_have_room(&batches->context.world->reports, 1);
}

static void run_command(struct batches *batches, struct batch *batch)
{
    struct budget *budget = &batches->context.world->budget;
    struct budget before = *budget;
    struct command *command = &batch->commands[batch->next];
    bool begins_packet = command->begins_packet || batch->next == 0;
    batch->next++;
    command_run(&batches->context, command, batch->checked_by);
    budget_count_work(budget, COMMAND_COST);
    allowance_spend(&batches->cost, budget_cost(budget) - budget_cost(&before), begins_packet);
    allowance_spend(&batches->voice_starts, budget->voice_starts - before.voice_starts,
                    begins_packet);
}

/* A batch that is cut short stays first in line, so nothing comes between its parts. */
static void run_batch(struct batches *batches, struct batch *batch)
{
    struct world *world = batches->context.world;
    if (batch->next == 0) {
        batch->model = world->model;
        batch->ran_at = world->clock.now;
    }
    uint32_t delay = (uint32_t)(world->clock.now - batch->ran_at);
    reports_send_reserved(&world->reports,
                          (struct report){REPORT_BATCH, .detail = delay, .batch = batch});
    do
        run_command(batches, batch);
    while (batch->next < batch->count && !must_wait(batches, &batch->commands[batch->next]));
    if (batch->next == batch->count) {
        heap_remove(&batches->due, &batch->due);
    } else {
        batch->commands[batch->next - 1].ends_part = true;
        reports_reserve(&world->reports);
    }
}

void batches_run(struct batches *batches)
{
    while (batches_next_frame(batches) <= batches->context.world->clock.now)
        run_batch(batches, CONTAINER_OF(heap_first(&batches->due), struct batch, due));
    commands_finish_post(&batches->context);
    commands_finish_mixes(&batches->context);
}
