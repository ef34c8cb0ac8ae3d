#include "load/actions.h"

#include "load/form.h"
#include "load/order.h"
#include "load/variables.h"

/* Seconds. A delay that is always shorter might round to no frames at all. */
#define LEAST_DELAY 0.001

static void read_post(struct loader *loader, const struct value *name, struct action_def *action)
{
    struct declaration *event = catalog_resolve(loader, name, SORT_BIT(SORT_EVENT));
    if (!event)
        return;
    action->event = event->id;
    *SCRATCH_PUSH(loader, &loader->reading->posts, struct need) =
        (struct need){event, name->place, .delayed = action->delay.high >= LEAST_DELAY};
}

static void read_set(struct loader *loader, const struct value *name, const struct value *map,
                     struct action_def *action)
{
    const struct declaration *parameter = catalog_resolve(loader, name, SORT_BIT(SORT_PARAMETER));
    if (!parameter)
        return;
    const struct variable_def *def = parameter->definition;
    const char *fault = variable_is_built_in(def)         ? "is built in"
                        : def->follows.parameter != NO_ID ? "follows another parameter"
                        : def->global && def->hold        ? "is global and held"
                                                          : NULL;
    if (fault)
        mistake(loader, name->place, "\"%s\" %s, so an action cannot set it", name->text, fault);
    action->target = parameter->id;
    variable_read_value(loader, parameter, value_get(map, "value"), "value", &action->value);
}

static void read_select(struct loader *loader, const struct value *name, const struct value *map,
                        struct action_def *action)
{
    const struct declaration *selector = catalog_resolve(loader, name, SORT_BIT(SORT_SELECTOR));
    const struct value *event = value_get(map, "event"), *label = value_get(map, "label");
    action->event = catalog_id_of(loader, event, SORT_EVENT);
    if (!selector)
        return;
    if (!event && ((const struct variable_def *)selector->definition)->driver.parameter != NO_ID)
        mistake(loader, name->place,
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
        form_double(loader, map, fields, "fade", &action->fade);
        action->event = catalog_id_of(loader, name, SORT_EVENT);
        break;
    case ACTION_PAUSE:
    case ACTION_RESUME:
        action->event = catalog_id_of(loader, name, SORT_EVENT);
        break;
    case ACTION_SET:
        read_set(loader, name, map, action);
        break;
    case ACTION_SELECT:
        read_select(loader, name, map, action);
        break;
    case ACTION_ACTIVATE:
    case ACTION_DEACTIVATE:
        action->target = catalog_id_of(loader, name, SORT_MIX);
        break;
    case ACTION_START:
        action->target = catalog_id_of(loader, name, SORT_GENERATOR);
        break;
    }
}

static struct action_def read_action(struct loader *loader, const struct value *map)
{
    struct action_def action = {.event = NO_ID, .target = NO_ID, .label = NO_ID, .fade = -1};
    if (map->type != VALUE_MAP) {
        value_refuse(loader, map, "an action, as in {post: event}");
        return action;
    }
    unsigned own = 0;
    int count = form_find_kind(loader, map, action_type_fields, ACTION_TYPE_COUNT,
                               "an action does one thing", &own);
    struct form_part parts[1 + ACTION_TYPE_COUNT] = {{action_fields, .target = &action}};
    for (unsigned type = 0; type < ACTION_TYPE_COUNT; type++) {
        parts[1 + type] = (struct form_part){
            .fields = action_type_fields[type],
            .target = count == 1 && type == own ? &action : NULL,
            .only_for = count == 1 && type != own ? action_type_fields[type]->key : NULL,
            .uncertain = count != 1,
        };
    }
    if (form_read_parts(loader, map, parts, COUNT_OF(parts)) && count == 0)
        mistake(loader, map->place, "this does nothing; it needs one of the keys %s",
                form_list_kinds(loader, action_type_fields, ACTION_TYPE_COUNT));
    action.type = own;
    if (count == 1)
        read_operands(loader, map, &action);
    return action;
}

void actions_read(struct loader *loader, struct declaration *owner, const struct value *list)
{
    uint32_t count = value_item_count(list);
    if (count > MAX_ACTIONS) {
        mistake(loader, list->place, "there are %u actions here; the most is %d", count,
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
    uint32_t *plays = SCRATCH_NEW(loader, uint32_t, loader->declarations.count); /* by serial */
    for (uint32_t i = 0; i < order.count; i++) {
        struct declaration *event = order.items[i];
        const struct need *posts = event->posts.items;
        uint32_t count = 1;
        for (uint32_t j = 0; j < event->posts.count; j++) {
            if (posts[j].delayed)
                continue;
            count += plays[posts[j].declaration->serial];
            event->faulty |= posts[j].declaration->faulty;
        }
        if (count > MAX_PLAYS_OF_A_POST && !event->faulty) {
            mistake(loader, event->place, "a post of \"%s\" makes %u plays at once; the most is %d",
                    event->name, count, MAX_PLAYS_OF_A_POST);
            event->faulty = true;
        }
        plays[event->serial] = event->faulty ? 0 : count;
    }
}

/* An event comes after all that it posts, unless the post closes a cycle. */
void actions_find_endless_posts(struct loader *loader)
{
    struct ordering order = order_by_all_posts(loader);
    bool *ends = SCRATCH_NEW(loader, bool, loader->declarations.count); /* by serial */
    for (uint32_t i = 0; i < order.count; i++) {
        const struct declaration *event = order.items[i];
        const struct need *posts = event->posts.items;
        struct event_def *def = event->definition;
        for (uint32_t j = 0; j < event->posts.count; j++)
            def->posts_for_ever |= !ends[posts[j].declaration->serial];
        ends[event->serial] = !def->posts_for_ever;
    }
}
