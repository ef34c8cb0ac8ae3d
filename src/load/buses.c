#include <math.h>

#include "load/channel_strip.h"
#include "load/form.h"
#include "load/order.h"
#include "load/property_inputs.h"
#include "load/sections.h"

/* In one project. Each costs a search of the buses. */
enum { MAX_SIDECHAINS = 1024 };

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
    def->inputs = property_inputs_read(loader, bus->body, true);
    channel_strip_read_effects(loader, value_get(bus->body, "effects"), true, &def->strip);
    channel_strip_read_sends(loader, value_get(bus->body, "sends"), &def->strip);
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

/* Lets a bus that keys another be rendered first, as if it fed it. If the other leads to it
 * already, that cannot be, and the sidechain hears the block before. */
static void link_sidechains(struct loader *loader)
{
    const struct catalog *buses = &loader->catalogs[CATALOG_BUSES];
    const struct declaration **queue =
        SCRATCH_NEW(loader, const struct declaration *, buses->names.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < buses->names.count; i++) {
        struct declaration *bus = catalog_at(buses, i);
        const struct channel_strip *strip = &((const struct bus_def *)bus->definition)->strip;
        for (uint32_t j = 0; j < strip->effect_count; j++) {
            uint32_t id = strip->effects[j].sidechain;
            if (id == NO_ID)
                continue;
            if (++count > MAX_SIDECHAINS) {
                mistake(loader, bus->place, "the project has more than %d sidechains",
                        MAX_SIDECHAINS);
                return;
            }
            struct declaration *key =
                catalog_find(loader, CATALOG_BUSES, model_name(loader->model, NAMES_BUS, id));
            if (!order_leads_to(loader, bus, key, queue))
                *SCRATCH_PUSH(loader, &key->needs, struct need) =
                    (struct need){bus, .place = bus->place};
        }
    }
}

void buses_read(struct loader *loader)
{
    catalog_read_each(loader, SORT_BUS, read_bus);
    link_sidechains(loader);
    struct ordering order =
        order_by_needs(loader, SORT_BIT(SORT_BUS), "buses that feed each other");
    loader->model->bus_order = order_ids(loader, order, SORT_BIT(SORT_BUS), true);
}
