#include <math.h>

#include "load/dynamics.h"
#include "load/form.h"
#include "load/order.h"
#include "load/sections.h"

static float read_limiter(struct loader *loader, const struct value *map)
{
    float ceiling = (float)field_find(master_fields, "limiter")->initial;
    bool is_on = true;
    if (!value_is_truth(value_get(map, "limiter"), &is_on))
        form_number(loader, map, master_fields, "limiter", &ceiling);
    return is_on ? ceiling : INFINITY;
}

static void read_bus(struct loader *loader, struct declaration *bus)
{
    struct bus_def *def = bus->definition;
    bool is_master = bus->id == MASTER_BUS;
    const struct form_part parts[] = {
        {bus_fields, .target = def},
        {master_fields, .only_for = is_master ? NULL : "the master bus"},
    };
    form_read_parts(loader, bus->body, parts, COUNT_OF(parts));
    def->id = bus->id;
    def->dynamics = dynamics_read(loader, bus->body, true);
    if (is_master) {
        form_forbid(loader, bus->body, "parent", "on the master bus");
        def->parent = NO_ID;
        loader->model->limiter_ceiling = read_limiter(loader, bus->body);
        return;
    }
    const struct value master = {VALUE_TEXT, .place = bus->place, .text = "master"};
    const struct value *name = value_get(bus->body, "parent");
    const struct declaration *parent =
        catalog_need(loader, name ? name : &master, SORT_BIT(SORT_BUS));
    def->parent = parent ? parent->id : MASTER_BUS;
}

void buses_read(struct loader *loader)
{
    catalog_read_each(loader, SORT_BUS, read_bus);
    loader->model->bus_order =
        order_ids(loader, SORT_BIT(SORT_BUS), "buses and their parents", true);
}
