#include "load/mixing/buses.h"

#include <math.h>

#include "load/context/order.h"
#include "load/mixing/channel_strip.h"
#include "load/mixing/property_inputs.h"
#include "load/schema/schema.h"

/* The limit is for a whole project, since each sidechain costs a search of the buses. */
enum { MAX_SIDECHAINS = 1024 };

static float read_limiter(struct loader *loader, const struct value *map)
{
    float ceiling = (float)field_find(master_fields, "limiter")->initial;
    bool is_on = true;
    if (!value_is_truth(value_get(map, "limiter"), &is_on))
        schema_number(loader->yaml, map, master_fields, "limiter", &ceiling);
    return is_on ? ceiling : INFINITY;
}

static void read_bus(struct loader *loader, struct symbol *bus)
{
    struct bus_def *def = bus->definition;
    bool is_master = bus->id == MASTER_BUS;
    const struct schema_part parts[] = {
        {bus_fields, .target = def},
        {master_fields, .only_for = is_master ? NULL : "the master bus"},
    };
    schema_read_parts(loader->yaml, bus->body, parts, COUNT_OF(parts));
    def->id = bus->id;
    def->inputs = property_inputs_read(loader, bus->body, true);
    channel_strip_read_effects(loader, value_get(bus->body, "effects"), true, &def->strip);
    channel_strip_read_sends(loader, value_get(bus->body, "sends"), &def->strip);
    if (is_master) {
        schema_forbid(loader->yaml, bus->body, "parent", "on the master bus");
        def->parent = NO_ID;
        loader->model->limiter_ceiling = read_limiter(loader, bus->body);
        return;
    }
    const struct value master = {VALUE_TEXT, .location = bus->location, .text = "master"};
    const struct value *name = value_get(bus->body, "parent");
    const struct symbol *parent =
        symbol_need(loader, name ? name : &master, SYMBOL_BIT(SYMBOL_BUS));
    def->parent = parent ? parent->id : MASTER_BUS;
}

/* Orders a sidechain's key bus before the bus that listens to it. If the listener already feeds the
 * key bus, that is impossible, and the sidechain hears the previous block. */
static void link_sidechains(struct loader *loader)
{
    const struct symbol_table *buses = &loader->tables[TABLE_BUSES];
    const struct symbol **queue =
        SCRATCH_NEW(loader->yaml, const struct symbol *, buses->names.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < buses->names.count; i++) {
        struct symbol *bus = symbol_at(buses, i);
        const struct channel_strip *strip = &((const struct bus_def *)bus->definition)->strip;
        for (uint32_t j = 0; j < strip->effect_count; j++) {
            uint32_t id = strip->effects[j].sidechain;
            if (id == NO_ID)
                continue;
            if (++count > MAX_SIDECHAINS) {
                mistake(loader->yaml, bus->location, "the project has more than %d sidechains",
                        MAX_SIDECHAINS);
                return;
            }
            struct symbol *key =
                symbol_find(loader, TABLE_BUSES, model_name(loader->model, NAMES_BUS, id));
            if (!order_leads_to(loader, bus, key, queue))
                *SCRATCH_PUSH(loader->yaml, &key->needs, struct need) =
                    (struct need){bus, .location = bus->location};
        }
    }
}

void buses_read(struct loader *loader)
{
    symbols_read_each(loader, SYMBOL_BUS, read_bus);
    link_sidechains(loader);
    struct ordering order =
        order_by_needs(loader, SYMBOL_BIT(SYMBOL_BUS), "buses that feed each other");
    loader->model->bus_order = order_ids(loader, order, SYMBOL_BIT(SYMBOL_BUS), true);
}
