#include "control/members.h"

#include <stdlib.h>

#include "control/state.h"

enum { LAPSE_SECONDS = 600 };

void members_init(struct members *members, struct arena *arena)
{
    list_init(&members->all);
    table_init(&members->table, arena, MAX_MEMBERS);
}

static void expel(struct control *control, struct member *member)
{
    subscriptions_end_all(control, member);
    table_remove(&control->members.table, &member->entry);
    list_remove(&member->link);
    control->members.count--;
    free(member);
}

void members_free(struct control *control)
{
    LIST_EACH(struct member, member, &control->members.all, link)
        expel(control, member);
}

struct member *member_find(const struct control *control, const struct client *client)
{
    if (control->members.count == 0)
        return NULL;
    struct table_entry *entry = table_find(&control->members.table, client_hash(client));
    while (entry && !client_equals(&((struct member *)entry)->client, client))
        entry = table_find_next(entry);
    return (struct member *)entry;
}

static bool is_absent(const struct control *control, const struct member *member, int64_t now)
{
    int64_t silence = now - MAX(member->heard_at, member->present_at);
    return !member->is_surface && silence > (int64_t)LAPSE_SECONDS * control->link->rate;
}

/* A reply port is kept however long its client rests, until the room is needed. */
static bool make_room(struct control *control)
{
    LIST_EACH(struct member, member, &control->members.all, link) {
        if (control->members.count == MAX_MEMBERS && member->lease == 0 &&
            is_absent(control, member, control_now(control)))
            expel(control, member);
    }
    return control->members.count < MAX_MEMBERS;
}

struct member *member_enrol(struct control *control, const struct client *client)
{
    struct member *member = member_find(control, client);
    if (member || !make_room(control) || !(member = calloc(1, sizeof *member)))
        return member;
    member->client = *client;
    member->heard_at = control_now(control);
    struct list *lists[] = {&member->wildcards, &member->literals, &member->changed,
                            &member->asked,     &member->resting,  &member->due};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        list_init(lists[i]);
    table_add(&control->members.table, &member->entry, client_hash(client));
    list_append(&control->members.all, &member->link);
    control->members.count++;
    return member;
}

void members_begin_after(struct members *members, struct member *member)
{
    list_remove(&members->all);
    list_append(member->link.next, &members->all);
}

void members_lapse(struct control *control, int64_t now)
{
    LIST_EACH(struct member, member, &control->members.all, link) {
        if (control_is_backed_up(control))
            member->heard_at = now; /* nothing is being read */
        if (is_absent(control, member, now))
            subscriptions_end_all(control, member);
        if (member->lease == 0 && member->reply_port == 0 && member->tapers == 0)
            expel(control, member);
    }
}

struct client member_destination(const struct control *control, const struct client *client)
{
    const struct member *member = member_find(control, client);
    struct client to = *client;
    if (member && member->reply_port)
        to.port = member->reply_port;
    return to;
}

void control_send(const struct control *control, const struct client *client,
                  const struct osc_message *message)
{
    struct client to = member_destination(control, client);
    control->hooks.send(control->hooks.context, &to, message);
}
