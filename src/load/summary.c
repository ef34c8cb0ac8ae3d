#include "load/summary.h"

#include "load/actions.h"
#include "load/extent.h"
#include "load/nodes.h"
#include "load/order.h"

#define ANY_TREE (SORT_BIT(SORT_SOUND) | SORT_BIT(SORT_EVENT))

/* How a play comes to need a parameter; each is closer than the one before. */
enum reach {
    REACH_NONE,
    REACH_GLOBAL, /* it is global, or only global ones follow it */
    REACH_NESTED, /* a referenced event has it */
    REACH_CARRIED,
};

struct use {
    const struct variable_def *def;
    enum reach reach;
};

/* What is known of one sound or event. */
struct record {
    const struct use *uses;
    uint32_t use_count;
    struct place nested_grid; /* a `needs_grid` of an event that it refers to */
    bool under_tempo;         /* an event with a tempo refers to it */
};

struct summary {
    struct loader *loader;
    struct record *records; /* by serial */
    /* For the one in hand. */
    uint8_t *reach; /* by variable id */
    const struct variable_def **used;
    uint32_t used_count;
};

static bool is_tree(const struct declaration *declaration)
{
    return ANY_TREE & SORT_BIT(declaration->sort);
}

static const struct node_def *root_of(const struct declaration *tree)
{
    const struct event_def *event = tree->definition;
    return tree->sort == SORT_EVENT ? event->root : tree->definition;
}

static void use(struct summary *summary, const struct variable_def *def, enum reach reach)
{
    bool is_selector = def->type == VARIABLE_SELECTOR;
    uint32_t input = is_selector ? def->driver.parameter : def->follows.parameter;
    if (def->global)
        reach = REACH_GLOBAL;
    else if (reach == REACH_NESTED && def->exposed)
        reach = REACH_CARRIED;
    if (summary->reach[def->id] >= reach || (is_selector && input == NO_ID))
        return;
    if (input != NO_ID)
        use(summary, model_definition(summary->loader->model, NAMES_VARIABLE, input), reach);
    if (summary->reach[def->id] == REACH_NONE)
        summary->used[summary->used_count++] = def;
    summary->reach[def->id] = (uint8_t)reach;
}

/* A sound is part of the tree that names it, while an event keeps its distance. */
static void take_in(struct summary *summary, struct declaration *tree,
                    const struct declaration *referenced)
{
    struct record *record = &summary->records[tree->serial];
    const struct record *other = &summary->records[referenced->serial];
    bool is_sound = referenced->sort == SORT_SOUND;
    for (uint32_t i = 0; i < other->use_count; i++)
        use(summary, other->uses[i].def,
            MIN(other->uses[i].reach, is_sound ? REACH_CARRIED : REACH_NESTED));

    if (is_sound && referenced->reads_time.source)
        tree->reads_time = referenced->reads_time;
    if (referenced->needs_grid.source)
        *(is_sound ? &tree->needs_grid : &record->nested_grid) = referenced->needs_grid;
    else if (other->nested_grid.source)
        record->nested_grid = other->nested_grid;
}

static void gather(struct summary *summary, struct declaration *tree, const struct array *list)
{
    const struct need *needs = list->items;
    marks_clear(summary->loader);
    for (uint32_t i = 0; i < list->count; i++) {
        const struct declaration *needed = needs[i].declaration;
        if (catalog_of(needed->sort) == CATALOG_VARIABLES && !needed->faulty)
            use(summary, needed->definition, REACH_CARRIED);
        else if (is_tree(needed) && marks_add(summary->loader, needed->serial))
            take_in(summary, tree, needed);
    }
}

/* Moves what has been gathered into the record, and leaves the summary ready for the next. */
static void keep_uses(struct summary *summary, struct record *record)
{
    struct use *uses = SCRATCH_NEW(summary->loader, struct use, summary->used_count);
    for (uint32_t i = 0; i < summary->used_count; i++) {
        const struct variable_def *def = summary->used[i];
        uses[i] = (struct use){def, summary->reach[def->id]};
        summary->reach[def->id] = REACH_NONE;
    }
    record->uses = uses;
    record->use_count = summary->used_count;
    summary->used_count = 0;
}

static void check_limits(struct loader *loader, const struct declaration *tree,
                         struct extent extent, uint32_t use_count)
{
    if (extent.depth > MAX_NODE_DEPTH)
        mistake(loader, tree->place,
                "\"%s\" is %u nodes deep through its references; the most is %d", tree->name,
                extent.depth, MAX_NODE_DEPTH);
    else if (extent.running > MAX_RUNNING_NODES)
        mistake(loader, tree->place, "\"%s\" can run %u nodes at once; the most is %d", tree->name,
                extent.running, MAX_RUNNING_NODES);
    else if (use_count > MAX_EVENT_PARAMETERS)
        mistake(loader, tree->place, "\"%s\" needs %u parameters; the most is %d", tree->name,
                use_count, MAX_EVENT_PARAMETERS);
    else if (extent.timelines > 1)
        mistake(loader, tree->place, "\"%s\" has %u timelines; the most is 1", tree->name,
                extent.timelines);
}

static void describe_event(struct loader *loader, const struct declaration *event,
                           const struct record *record, struct extent extent)
{
    struct parameter_use *uses = MODEL_NEW(loader, struct parameter_use, record->use_count);
    bool swayed = false;
    for (uint32_t i = 0; i < record->use_count; i++) {
        const struct variable_def *used = record->uses[i].def;
        swayed |= used->modulator_count > 0;
        uses[i] = (struct parameter_use){used, record->uses[i].reach == REACH_CARRIED &&
                                                   used->type != VARIABLE_SELECTOR};
    }
    struct event_def *def = event->definition;
    def->parameters = uses;
    def->parameter_count = record->use_count;
    def->endless = extent.endless;
    def->modulated =
        extent.modulated || swayed || (def->classes && extent_of(loader, def->classes).modulated);
    def->overrides = extent.overrides;
    def->has_timeline = extent.timelines > 0;
    def->reads_time = extent.reads_time;
    if (event->reads_time.source && !def->has_timeline)
        mistake(loader, event->reads_time,
                "the event \"%s\" has no timeline whose cursor this could read", event->name);
}

/* Whether all that it refers to can be played. */
static bool has_good_references(struct loader *loader, const struct declaration *tree)
{
    const struct need *needs = tree->needs.items;
    bool good = true;
    for (uint32_t i = 0; i < tree->needs.count; i++) {
        const struct declaration *needed = needs[i].declaration;
        if (!is_tree(needed) || (!needed->faulty && root_of(needed)))
            continue;
        if (!needed->faulty)
            mistake(loader, needs[i].place,
                    "\"%s\" has only actions, which a reference does not run; post it instead",
                    needed->name);
        good = false;
    }
    return good;
}

/* False if it has a mistake. */
static bool summarise(struct summary *summary, struct declaration *tree)
{
    struct loader *loader = summary->loader;
    struct record *record = &summary->records[tree->serial];
    size_t before = loader->diagnostics.mistake_count;
    nodes_finish(loader, tree);
    struct extent extent = root_of(tree) ? extent_of(loader, root_of(tree)) : (struct extent){0};
    gather(summary, tree, &tree->needs);
    gather(summary, tree, &tree->listed);
    keep_uses(summary, record);
    check_limits(loader, tree, extent, record->use_count);
    if (tree->sort == SORT_EVENT)
        describe_event(loader, tree, record, extent);
    return loader->diagnostics.mistake_count == before;
}

/* A referenced event takes the grid of the outer one, so those that refer to it come first. */
static void check_grid(struct summary *summary, const struct declaration *tree)
{
    const struct event_def *event = tree->sort == SORT_EVENT ? tree->definition : NULL;
    const struct record *record = &summary->records[tree->serial];
    const struct need *needs = tree->needs.items;
    bool has_tempo = event && event->tempo.bpm > 0;
    for (uint32_t i = 0; i < tree->needs.count; i++)
        summary->records[needs[i].declaration->serial].under_tempo |=
            has_tempo || record->under_tempo;
    if (!event || has_tempo || tree->faulty)
        return;
    if (tree->needs_grid.source && !record->under_tempo)
        mistake(summary->loader, tree->needs_grid, "the event \"%s\" has no tempo to wait for",
                tree->name);
    else if (tree->needs_grid.source || record->nested_grid.source)
        warning(summary->loader, tree->needs_grid.source ? tree->needs_grid : record->nested_grid,
                "this does not wait in a play of \"%s\", which has no tempo", tree->name);
}

void summarise_events(struct loader *loader)
{
    uint32_t variable_count = loader->model->names[NAMES_VARIABLE].count;
    struct summary summary = {
        .loader = loader,
        .records = SCRATCH_NEW(loader, struct record, loader->declarations.count),
        .reach = SCRATCH_NEW(loader, uint8_t, variable_count),
        .used = SCRATCH_NEW(loader, const struct variable_def *, variable_count),
    };
    struct ordering order = order_by_needs(loader, ANY_TREE, "references");
    for (uint32_t i = 0; i < order.count; i++) {
        struct declaration *tree = order.items[i];
        tree->faulty =
            !has_good_references(loader, tree) || tree->faulty || !summarise(&summary, tree);
    }
    for (uint32_t i = order.count; i-- > 0;)
        check_grid(&summary, order.items[i]);
    actions_check_posts(loader);
    actions_find_endless_posts(loader);
}
