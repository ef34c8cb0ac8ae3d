#include "engine/plays/travel.h"

#include "engine/plays/play.h"
#include "link/operation.h"

enum { MAX_TRAVELLING = CAPACITY_OF(65536), MAX_TRAVELLING_ROUTINGS = CAPACITY_OF(1024) };

void travel_init(struct travel *travel, struct arena *arena, uint32_t play_capacity)
{
    pool_init(&travel->pool, arena, MAX_TRAVELLING, sizeof(struct travelling_command));
    pool_init(&travel->routings, arena, MAX_TRAVELLING_ROUTINGS, sizeof(struct routing_list));
    heap_init(&travel->timers, arena, play_capacity);
}

static struct travelling_command *first_of(const struct play *play)
{
    return CONTAINER_OF(play->travel.commands.next, struct travelling_command, link);
}

void travel_schedule(struct play *play)
{
    struct heap *timers = &play->plays->travel.timers;
    if (list_is_empty(&play->travel.commands) || play->clock.is_paused)
        heap_remove(timers, &play->travel.timer);
    else
        heap_put(timers, &play->travel.timer, first_of(play)->due + play->clock.lag);
}

static bool has_routing(const struct command *command)
{
    return command_traits(command)->payload == PAYLOAD_LIST;
}

static void copy_routing(struct command *command, struct routing_list *copy)
{
    *copy = *(const struct routing_list *)command->list.items;
    command->list.items = copy;
}

bool travel_send(struct play *play, const struct command *command, bool is_ending)
{
    struct travel *travel = &play->plays->travel;
    if (pool_room(&travel->pool) == 0 ||
        (has_routing(command) && pool_room(&travel->routings) == 0))
        return false;
    struct travelling_command *travelling = pool_take(&travel->pool);
    travelling->due = play_now(play) + play->travel.frames;
    travelling->is_ending = is_ending;
    travelling->command = *command;
    if (has_routing(command))
        copy_routing(&travelling->command, pool_take(&travel->routings));
    list_append(&play->travel.commands, &travelling->link);
    play->travel.endings += is_ending;
    travel_schedule(play);
    return true;
}

const struct command *travel_find_set(const struct play *play, const struct command *query)
{
    const struct list *commands = &play->travel.commands;
    for (struct list *link = commands->previous; link != commands; link = link->previous) {
        const struct command *set = &CONTAINER_OF(link, struct travelling_command, link)->command;
        play->world->budget.walk_cost++;
        if (set->operation == query->operation && set->which == query->which &&
            set->id == query->id)
            return set;
    }
    return NULL;
}

struct play *travel_take_due(struct travel *travel, int64_t now, struct arrived_command *arrived)
{
    if (heap_least_key(&travel->timers) > now)
        return NULL;
    struct play *play = CONTAINER_OF(heap_first(&travel->timers), struct play, travel.timer);
    arrived->command = first_of(play)->command;
    if (has_routing(&arrived->command))
        copy_routing(&arrived->command, &arrived->routing);
    travel_drop(play, first_of(play));
    return play;
}

void travel_drop(struct play *play, struct travelling_command *travelling)
{
    play->travel.endings -= travelling->is_ending;
    if (has_routing(&travelling->command))
        pool_give(&play->plays->travel.routings, travelling->command.list.items);
    list_remove(&travelling->link);
    pool_give(&play->plays->travel.pool, travelling);
    travel_schedule(play);
}

void travel_drop_all(struct play *play)
{
    LIST_EACH(struct travelling_command, travelling, &play->travel.commands, link)
        travel_drop(play, travelling);
}
