#include "load/summary.h"

#include "load/order.h"

/* A node with all that is below it. */
struct extent {
    uint32_t running; /* the most nodes at once; 0 until it has been measured */
    uint32_t depth;
    bool endless, modulated, overrides;
};

/* How a play comes to need a parameter; each is closer than the one before. */
enum reach {
    REACH_NONE,
    REACH_GLOBAL, /* it is global, or only global ones follow it */
    REACH_NESTED, /* a referenced event has it */
    REACH_CARRIED,
};

struct summary {
    struct loader *loader;
    struct extent *extents; /* by node id */
    uint8_t **reaches;      /* by index of event: one for each of its `parameters` */
    /* For the event in hand. */
    uint8_t *reach; /* by variable id */
    const struct variable_def **used;
    uint32_t used_count;
};

static bool names_a_modulator(const struct dynamics *dynamics)
{
    for (int property = 0; dynamics->modulate && property < MODULATED_COUNT; property++) {
        if (dynamics->modulate[property].count > 0)
            return true;
    }
    return false;
}

/* Referenced events have been measured, so this goes no deeper than one event's own nesting. */
static struct extent measure(struct summary *summary, const struct node_def *node)
{
    struct extent *extent = &summary->extents[node->id];
    if (extent->running)
        return *extent;
    extent->endless = node->passes == PASSES_ENDLESS;
    extent->modulated = names_a_modulator(&node->dynamics);
    extent->overrides = node->kind == NODE_EVENT && node->reference.override_count > 0;
    uint64_t sum = 0, most = 0;
    for (uint32_t i = 0; i < node->child_count; i++) {
        struct extent child = measure(summary, node->children[i]);
        sum += child.running;
        most = MAX(most, child.running);
        extent->depth = MAX(extent->depth, child.depth);
        extent->endless |= child.endless;
        extent->modulated |= child.modulated;
        extent->overrides |= child.overrides;
    }
    extent->running = (uint32_t)MIN(1 + (node->kind == NODE_LAYERS ? sum : most), UINT32_MAX);
    extent->depth++;
    return *extent;
}

static void use(struct summary *summary, const struct variable_def *def, enum reach reach)
{
    if (def->global)
        reach = REACH_GLOBAL;
    else if (reach == REACH_NESTED && def->exposed)
        reach = REACH_CARRIED;
    if (summary->reach[def->id] >= reach)
        return;
    if (def->follows.parameter != NO_ID)
        use(summary,
            model_definition(summary->loader->model, NAMES_VARIABLE, def->follows.parameter),
            reach);
    if (summary->reach[def->id] == REACH_NONE)
        summary->used[summary->used_count++] = def;
    summary->reach[def->id] = (uint8_t)reach;
}

static void use_those_of(struct summary *summary, const struct declaration *referenced)
{
    const struct event_def *def = referenced->definition;
    const uint8_t *reaches = summary->reaches[referenced->index];
    for (uint32_t i = 0; i < def->parameter_count; i++)
        use(summary, def->parameters[i].def, MIN(reaches[i], REACH_NESTED));
}

static void gather_parameters(struct summary *summary, const struct declaration *event)
{
    const struct need *needs = event->needs.items;
    marks_clear(summary->loader);
    for (uint32_t i = 0; i < event->needs.count; i++) {
        const struct declaration *needed = needs[i].declaration;
        if (needed->sort == SORT_PARAMETER && !needed->faulty)
            use(summary, needed->definition, REACH_CARRIED);
        else if (needed->sort == SORT_EVENT && marks_add(summary->loader, needed->index))
            use_those_of(summary, needed);
    }
}

/* Moves what has been gathered into the event, and leaves the summary ready for the next. */
static void list_parameters(struct summary *summary, const struct declaration *event)
{
    uint32_t count = summary->used_count;
    struct parameter_use *uses = MODEL_NEW(summary->loader, struct parameter_use, count);
    uint8_t *reaches = SCRATCH_NEW(summary->loader, uint8_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct variable_def *def = summary->used[i];
        reaches[i] = summary->reach[def->id];
        uses[i] = (struct parameter_use){def, reaches[i] == REACH_CARRIED};
        summary->reach[def->id] = REACH_NONE;
    }
    summary->used_count = 0;
    summary->reaches[event->index] = reaches;
    struct event_def *def = event->definition;
    def->parameters = uses;
    def->parameter_count = count;
}

/* False if it is past a limit. */
static bool summarise(struct summary *summary, const struct declaration *event)
{
    struct loader *loader = summary->loader;
    struct event_def *def = event->definition;
    struct extent extent = measure(summary, def->root);
    def->endless = extent.endless;
    def->modulated = extent.modulated;
    def->overrides = extent.overrides;
    gather_parameters(summary, event);
    list_parameters(summary, event);

    if (extent.depth > MAX_NODE_DEPTH)
        mistake(loader, event->place,
                "\"%s\" is %u nodes deep through its references; the most is %d", event->name,
                extent.depth, MAX_NODE_DEPTH);
    else if (extent.running > MAX_RUNNING_NODES)
        mistake(loader, event->place, "\"%s\" can run %u nodes at once; the most is %d",
                event->name, extent.running, MAX_RUNNING_NODES);
    else if (def->parameter_count > MAX_EVENT_PARAMETERS)
        mistake(loader, event->place, "\"%s\" needs %u parameters; the most is %d", event->name,
                def->parameter_count, MAX_EVENT_PARAMETERS);
    else
        return true;
    return false;
}

static bool refers_to_faulty(const struct declaration *event)
{
    const struct need *needs = event->needs.items;
    for (uint32_t i = 0; i < event->needs.count; i++) {
        if (needs[i].declaration->sort == SORT_EVENT && needs[i].declaration->faulty)
            return true;
    }
    return false;
}

void summarise_events(struct loader *loader)
{
    uint32_t event_count = loader->catalogs[CATALOG_EVENTS].names.count;
    uint32_t variable_count = loader->model->names[NAMES_VARIABLE].count;
    struct summary summary = {
        .loader = loader,
        .extents = SCRATCH_NEW(loader, struct extent, loader->node_count),
        .reaches = SCRATCH_NEW(loader, uint8_t *, event_count),
        .reach = SCRATCH_NEW(loader, uint8_t, variable_count),
        .used = SCRATCH_NEW(loader, const struct variable_def *, variable_count),
    };
    struct declaration **order = order_catalog(loader, CATALOG_EVENTS, "references to events");
    for (uint32_t i = 0; i < event_count; i++) {
        struct declaration *event = order[i];
        event->faulty = event->faulty || refers_to_faulty(event) || !summarise(&summary, event);
    }
}
