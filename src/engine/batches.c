#include "engine/batches.h"

void batches_take(struct batches *batches)
{
    struct world *world = batches->context.world;
    struct batch *batch = NULL;
    while (reports_have_room(&world->reports, 1) && ring_pop(&world->link->batches, &batch)) {
        reports_reserve(&world->reports);
        heap_put(&batches->due, &batch->due, MAX(batch->frame, world->clock.block_start));
    }
}

int64_t batches_next_frame(const struct batches *batches)
{
    const struct budget *budget = &batches->context.world->budget;
    bool has_time = budget->work < WORK_BUDGET && budget->walk_cost < WALK_BUDGET;
    return has_time ? heap_least_key(&batches->due) : INT64_MAX;
}

/* A batch that has begun may run far past the budget of work, so that the largest packet of plain
 * commands still acts on one frame. A post is never parted from the values sent with it. */
static bool must_wait(const struct command_context *context, const struct command *command)
{
    const struct world *world = context->world;
    bool is_spent = world->budget.walk_cost >= WALK_BUDGET || world->budget.work >= 5 * WORK_BUDGET;
    return is_spent && !command->with_post && !command_continues_post(context, command) &&
           reports_have_room(&world->reports, 1);
}

/* A batch that is cut short stays first in line, so nothing comes between its parts. */
static void run_batch(struct batches *batches, struct batch *batch)
{
    struct command_context *context = &batches->context;
    struct world *world = context->world;
    if (batch->next == 0) {
        batch->model = world->model;
        batch->ran_at = world->clock.now;
    }
    uint32_t delay = (uint32_t)(world->clock.now - batch->ran_at);
    reports_send_reserved(&world->reports,
                          (struct report){REPORT_BATCH, .detail = delay, .batch = batch});
    do {
        command_run(context, &batch->commands[batch->next++], batch->checked_by);
        world->budget.work++;
    } while (batch->next < batch->count && !must_wait(context, &batch->commands[batch->next]));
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
}
