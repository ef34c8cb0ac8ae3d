#include "load/form.h"
#include "load/nodes.h"
#include "load/sections.h"

static void read_listed_parameters(struct loader *loader, const struct value *list)
{
    for (uint32_t i = 0; i < value_item_count(list); i++) {
        const struct value *name = value_item(list, i);
        const struct declaration *parameter = catalog_need(loader, name, SORT_BIT(SORT_PARAMETER));
        if (parameter && ((const struct variable_def *)parameter->definition)->global)
            warning(loader, name->place, "\"%s\" is global, so no play carries it", name->text);
    }
}

static void read_event(struct loader *loader, struct declaration *event)
{
    const struct value *body = event->body;
    struct event_def *def = event->definition;
    def->id = event->id;
    form_read(loader, NULL, event_fields, def);
    if (body) {
        struct node_def *root = node_def_create(loader, NODE_CLIP);
        def->root = root;
        node_read(loader, body, root, def);
    }
    const struct declaration *bus =
        catalog_need(loader, value_get(body, "bus"), SORT_BIT(SORT_BUS));
    def->bus = bus ? bus->id : MASTER_BUS;
    def->attenuation = attenuation_read(loader, value_get(body, "attenuation"));
    read_listed_parameters(loader, value_get(body, "parameters"));
}

void events_read(struct loader *loader)
{
    catalog_read_each(loader, SORT_EVENT, read_event);
}
