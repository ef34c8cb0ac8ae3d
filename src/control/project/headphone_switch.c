#include "control/project/headphone_switch.h"

#include <stdlib.h>

enum { MAX_WAITING = 256 };

struct waiting_switch {
    struct list link;
    struct request request;
    struct command command;
    uint32_t *blocks;  /* The client's count of blocks, if this switch has raised it, or NULL. */
    uint64_t delivery; /* The serial of the delivery that asked for the switch. */
    bool is_withdrawn;
};

static void read_head(struct job *job)
{
    struct headphone_switch *owner = (struct headphone_switch *)job;
    owner->result = owner->source.load(owner->source.context, owner->cause, sizeof owner->cause);
}

static void queue_switch(struct headphone_switch *owner, struct waiting_switch *waiting)
{
    struct command_queue *queue = owner->dispatcher->queue;
    const char *address = waiting->request.row->shape;
    struct osc_argument is_on = osc_int(waiting->command.headphones.is_on);
    if (waiting->request.frame < host_now(owner->dispatcher->host))
        waiting->request.frame = AT_ONCE;
    waiting->command.headphones.loaded = owner->headphones;
    if (waiting->command.headphones.is_on && !owner->headphones)
        command_queue_refuse(queue, waiting->request, ERROR_IO, address, owner->cause);
    else if (command_queue_add(queue, &waiting->command, waiting->request, address,
                               (struct attachment){0}))
        command_queue_record(queue, &(struct osc_message){address, &is_on, 1});
}

static void forget_waiting(struct headphone_switch *owner)
{
    LIST_EACH(struct waiting_switch, waiting, &owner->waiting, link)
        free(waiting);
    list_init(&owner->waiting);
    owner->waiting_count = 0;
}

/* A head that has failed is tried again at the next switch, since its file may have been mended. */
static void has_read_head(struct job *job)
{
    struct headphone_switch *owner = (struct headphone_switch *)job;
    owner->headphones = owner->result;
    LIST_EACH(struct waiting_switch, waiting, &owner->waiting, link) {
        if (!waiting->is_withdrawn)
            queue_switch(owner, waiting);
        if (waiting->blocks)
            --*waiting->blocks;
    }
    forget_waiting(owner);
}

void headphone_switch_init(struct headphone_switch *owner, struct dispatcher *dispatcher,
                           struct blocked_clients *blocked, struct head_source source)
{
    *owner = (struct headphone_switch){
        {read_head, has_read_head}, dispatcher, blocked, source, .headphones = source.loaded};
    list_init(&owner->waiting);
}

void headphone_switch_free(struct headphone_switch *owner)
{
    forget_waiting(owner);
}

bool headphone_switch_ask(struct headphone_switch *owner, struct call *call, bool is_on)
{
    call->command.headphones.loaded = owner->headphones;
    call->command.headphones.is_on = is_on;
    if (owner->waiting_count == 0 && (owner->headphones || !is_on))
        return call_queue(call, (struct attachment){0});

    struct waiting_switch *waiting =
        owner->waiting_count < MAX_WAITING ? calloc(1, sizeof *waiting) : NULL;
    if (!waiting)
        return call_refuse(call, ERROR_LIMIT, "too many clients are waiting for the head");
    *waiting = (struct waiting_switch){.request = call_request(call),
                                       .command = call->command,
                                       .delivery = call->delivery->serial};
    const struct host *host = owner->dispatcher->host;
    /* Offline a job takes no time, so the client need not wait. */
    if (host->hooks.run_job)
        waiting->blocks = blocked_clients_block(owner->blocked, call->delivery->client);
    list_append(&owner->waiting, &waiting->link);
    if (++owner->waiting_count == 1)
        host_run_job(host, &owner->job);
    return true;
}

void headphone_switch_withdraw(struct headphone_switch *owner, uint64_t delivery)
{
    LIST_EACH(struct waiting_switch, waiting, &owner->waiting, link)
        waiting->is_withdrawn |= waiting->delivery == delivery;
}
