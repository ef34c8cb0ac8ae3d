#include "load/events/actions.h"

#include "load/audio/lost_members.h"
#include "load/context/order.h"
#include "load/schema/schema.h"
#include "load/variables/variable_use.h"

/* A delay that is always shorter than this many seconds might round to no frames. */
#define LEAST_DELAY 0.001

static void read_post(struct loader *loader, const struct value *name, struct action_def *action)
{
    action->event = event_id_even_if_lost(loader, name);
    if (action->event == NO_ID)
        return;
    struct symbol *first = symbol_first_namesake(loader, action->event);
    for (struct symbol *each = first; each; each = each->namesake)
        *SCRATCH_PUSH(loader->yaml, &loader->current->posts, struct need) =
            (struct need){each, name->location, action->delay.high >= LEAST_DELAY, each != first};
}

static void read_set(struct loader *loader, const struct value *name, const struct value *map,
                     struct action_def *action)
{
    const struct symbol *parameter = symbol_resolve(loader, name, SYMBOL_BIT(SYMBOL_PARAMETER));
    if (!parameter)
        return;
    const struct variable_def *def = parameter->definition;
    const char *fault = variable_is_built_in(def)         ? "is built in"
                        : def->follows.parameter != NO_ID ? "follows another parameter"
                        : def->global && def->hold        ? "is global and held"
                                                          : NULL;
    if (fault)
        mistake(loader->yaml, name->location, "\"%s\" %s, so an action cannot set it", name->text,
                fault);
    action->target = parameter->id;
    variable_read_value(loader, parameter, value_get(map, "value"), "value", &action->value);
}

static void read_select(struct loader *loader, const struct value *name, const struct value *map,
                        struct action_def *action)
{
    const struct symbol *selector = symbol_resolve(loader, name, SYMBOL_BIT(SYMBOL_SELECTOR));
    const struct value *event = value_get(map, "event"), *label = value_get(map, "label");
    action->event = event_id_even_if_lost(loader, event);
    if (!selector)
        return;
    if (!event && ((const struct variable_def *)selector->definition)->driver.parameter != NO_ID)
        mistake(loader->yaml, name->location,
                "a parameter drives \"%s\", so it has no global label; name an \"event\"",
                name->text);
    action->target = selector->id;
    if (value_is_given(label))
        action->label = variable_read_label(loader, selector, label);
}

static void read_operands(struct loader *loader, const struct value *map, struct action_def *action)
{
    const struct field *fields = action_type_fields[action->type];
    const struct value *name = value_get(map, fields->key);
    switch (action->type) {
    case ACTION_POST:
        read_post(loader, name, action);
        break;
    case ACTION_STOP:
        number_read_duration(loader->yaml, value_get(map, "fade"), field_find(fields, "fade"),
                             &action->fade);
        action->event = event_id_even_if_lost(loader, name);
        break;
    case ACTION_PAUSE:
    case ACTION_RESUME:
        action->event = event_id_even_if_lost(loader, name);
        break;
    case ACTION_SET:
        read_set(loader, name, map, action);
        break;
    case ACTION_SELECT:
        read_select(loader, name, map, action);
        break;
    case ACTION_ACTIVATE:
    case ACTION_DEACTIVATE:
        action->target = symbol_id_of(loader, name, SYMBOL_MIX);
        break;
    case ACTION_START:
        action->target = symbol_id_of(loader, name, SYMBOL_GENERATOR);
        break;
    }
}

static struct action_def read_action(struct loader *loader, const struct value *map)
{
    struct action_def action = {
        .event = NO_ID, .target = NO_ID, .label = NO_ID, .fade.seconds = -1};
    if (map->type != VALUE_MAP) {
        value_refuse(loader->yaml, map, "an action, as in {post: event}");
        return action;
    }
    unsigned own = 0;
    int count = schema_find_kind(loader->yaml, map, action_type_fields, ACTION_TYPE_COUNT,
                                 "an action does one thing", &own);
    struct schema_part parts[1 + ACTION_TYPE_COUNT] = {{action_fields, .target = &action}};
    for (unsigned type = 0; type < ACTION_TYPE_COUNT; type++) {
        parts[1 + type] = (struct schema_part){
            .fields = action_type_fields[type],
            .target = count == 1 && type == own ? &action : NULL,
            .only_for = count == 1 && type != own ? action_type_fields[type]->key : NULL,
            .uncertain = count != 1,
        };
    }
    if (schema_read_parts(loader->yaml, map, parts, COUNT_OF(parts)) && count == 0)
        mistake(loader->yaml, map->location, "this does nothing; it needs one of the keys %s",
                schema_list_kinds(loader->yaml, action_type_fields, ACTION_TYPE_COUNT));
    action.type = own;
    if (count == 1)
        read_operands(loader, map, &action);
    return action;
}

void actions_read(struct loader *loader, struct symbol *owner, const struct value *list)
{
    uint32_t count = value_item_count(list);
    if (count > MAX_ACTIONS) {
        mistake(loader->yaml, list->location, "there are %u actions here; the most is %d", count,
                MAX_ACTIONS);
        return;
    }
    struct action_def *actions = MODEL_NEW(loader, struct action_def, count);
    owner->posts = (struct array){0};
    for (uint32_t i = 0; i < count; i++)
        actions[i] = read_action(loader, value_item(list, i));
    struct event_def *def = owner->definition;
    def->actions = actions;
    def->action_count = count;
}

void actions_check_posts(struct loader *loader)
{
    struct ordering order = order_by_posts(loader);
    /* The counts are by symbol serial. */
    uint32_t *plays = SCRATCH_NEW(loader->yaml, uint32_t, loader->symbols.count);
    for (uint32_t i = 0; i < order.count; i++) {
        struct symbol *event = order.items[i];
        const struct need *posts = event->posts.items;
        uint32_t count = 1, of_post = 0;
        for (uint32_t j = 0; j < event->posts.count; j++) {
            if (posts[j].delayed)
                continue;
            /* A post takes only one of its alternatives, so the largest counts. */
            uint32_t counted = posts[j].is_alternative ? of_post : 0;
            of_post = MAX(counted, plays[posts[j].symbol->serial]);
            count += of_post - counted;
            event->faulty |= posts[j].symbol->faulty;
        }
        if (count > MAX_PLAYS_OF_A_POST && !event->faulty) {
            mistake(loader->yaml, event->location,
                    "a post of \"%s\" makes %u plays at once; the most is %d",
                    symbol_written_name(event), count, MAX_PLAYS_OF_A_POST);
            event->faulty = true;
        }
        plays[event->serial] = event->faulty ? 0 : count;
    }
}

/* The order puts each event after all that it posts, except where a post closes a cycle. */
void actions_find_endless_posts(struct loader *loader)
{
    struct ordering order = order_by_all_posts(loader);
    /* The flags are by symbol serial. */
    bool *ends = SCRATCH_NEW(loader->yaml, bool, loader->symbols.count);
    for (uint32_t i = 0; i < order.count; i++) {
        const struct symbol *event = order.items[i];
        const struct need *posts = event->posts.items;
        struct event_def *def = event->definition;
        for (uint32_t j = 0; j < event->posts.count; j++)
            def->posts_for_ever |= !ends[posts[j].symbol->serial];
        ends[event->serial] = !def->posts_for_ever;
    }
}
