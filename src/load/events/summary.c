#include "load/events/summary.h"

#include "load/context/order.h"
#include "load/events/actions.h"
#include "load/nodes/nodes.h"
#include "load/nodes/subtree.h"

/* How a play comes to need a parameter, from the loosest tie to the closest. */
enum reach {
    REACH_NONE,
    REACH_GLOBAL, /* The parameter is global, or only global ones follow it. */
    REACH_NESTED, /* A referenced event uses the parameter. */
    REACH_CARRIED,
};

struct use {
    const struct variable_def *def;
    enum reach reach;
};

/* What is known of one sound or event. */
struct tree_summary {
    const struct use *uses;
    uint32_t use_count;
    /* This is a `prefers_grid`, or the `needs_grid` of an event that this one refers to. */
    struct location optional_grid;
    bool under_tempo; /* A sound or an event with a tempo refers to this one. */
};

struct summary {
    struct loader *loader;
    struct tree_summary *trees; /* The summaries are by symbol serial. */
    /* The remaining members describe the current sound or event. */
    uint8_t *reach; /* Holds an enum reach for each variable id. */
    const struct variable_def **used;
    uint32_t used_count;
};

static const struct node_def *root_of(const struct symbol *tree)
{
    const struct event_def *event = tree->definition;
    return tree->type == SYMBOL_SOUND ? tree->definition : event->root;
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

/* The parameters of a sound, or of a member's family, count as the tree's own. Those of a
 * referenced event count as nested. */
static void add_referenced(struct summary *summary, struct symbol *tree,
                           const struct symbol *referenced)
{
    struct tree_summary *own = &summary->trees[tree->serial];
    const struct tree_summary *other = &summary->trees[referenced->serial];
    bool is_own = referenced->type != SYMBOL_EVENT;
    for (uint32_t i = 0; i < other->use_count; i++)
        use(summary, other->uses[i].def,
            MIN(other->uses[i].reach, is_own ? REACH_CARRIED : REACH_NESTED));

    if (is_own && referenced->reads_time.file)
        tree->reads_time = referenced->reads_time;
    if (referenced->needs_grid.file)
        *(is_own ? &tree->needs_grid : &own->optional_grid) = referenced->needs_grid;
    else if (other->optional_grid.file)
        own->optional_grid = other->optional_grid;
}

static void add_needs(struct summary *summary, struct symbol *tree, const struct array *list)
{
    const struct need *needs = list->items;
    seen_clear(summary->loader->yaml);
    for (uint32_t i = 0; i < list->count; i++) {
        const struct symbol *needed = needs[i].symbol;
        if (symbol_table_of(needed->type) == TABLE_VARIABLES && !needed->faulty)
            use(summary, needed->definition, REACH_CARRIED);
        else if (symbol_is_tree(needed) && seen_add(summary->loader->yaml, needed->serial))
            add_referenced(summary, tree, needed);
    }
}

/* Moves what has been gathered into `own`, and leaves the summary ready for the next. */
static void keep_uses(struct summary *summary, struct tree_summary *own)
{
    struct use *uses = SCRATCH_NEW(summary->loader->yaml, struct use, summary->used_count);
    for (uint32_t i = 0; i < summary->used_count; i++) {
        const struct variable_def *def = summary->used[i];
        uses[i] = (struct use){def, summary->reach[def->id]};
        summary->reach[def->id] = REACH_NONE;
    }
    own->uses = uses;
    own->use_count = summary->used_count;
    summary->used_count = 0;
}

static void check_limits(struct loader *loader, const struct symbol *tree,
                         struct subtree_facts subtree, uint32_t use_count)
{
    if (subtree.depth > MAX_NODE_DEPTH)
        mistake(loader->yaml, tree->location,
                "\"%s\" is %u nodes deep through its references; the most is %d",
                symbol_written_name(tree), subtree.depth, MAX_NODE_DEPTH);
    else if (subtree.running > MAX_RUNNING_NODES)
        mistake(loader->yaml, tree->location, "\"%s\" can run %u nodes at once; the most is %d",
                symbol_written_name(tree), subtree.running, MAX_RUNNING_NODES);
    else if (use_count > MAX_EVENT_PARAMETERS)
        mistake(loader->yaml, tree->location, "\"%s\" needs %u parameters; the most is %d",
                symbol_written_name(tree), use_count, MAX_EVENT_PARAMETERS);
    else if (subtree.timelines > 1)
        mistake(loader->yaml, tree->location, "\"%s\" has %u timelines; the most is 1",
                symbol_written_name(tree), subtree.timelines);
}

static void describe_event(struct loader *loader, const struct symbol *event,
                           const struct tree_summary *own, struct subtree_facts subtree)
{
    struct parameter_use *uses = MODEL_NEW(loader, struct parameter_use, own->use_count);
    bool has_modulated_parameter = false;
    for (uint32_t i = 0; i < own->use_count; i++) {
        const struct variable_def *used = own->uses[i].def;
        has_modulated_parameter |= used->modulator_count > 0;
        uses[i] = (struct parameter_use){used, own->uses[i].reach == REACH_CARRIED &&
                                                   used->type != VARIABLE_SELECTOR};
    }
    struct event_def *def = event->definition;
    def->parameters = uses;
    def->parameter_count = own->use_count;
    def->endless = subtree.endless;
    def->modulated = subtree.modulated || has_modulated_parameter ||
                     (def->classes && subtree_of(def->classes).modulated);
    def->overrides = subtree.overrides;
    def->scatters = subtree.scatters;
    def->only_scatters = subtree.scatters && !subtree.has_unscattered_clip;
    def->has_timeline = subtree.timelines > 0;
    def->reads_time = subtree.reads_time;
    def->has_tempo = def->tempo || subtree.has_tempo;
    def->has_score = subtree.has_score;
    for (uint32_t i = 0; i < def->action_count; i++)
        def->has_score |= def->actions[i].delay.is_musical;
    if (event->reads_time.file && !def->has_timeline && !subtree.has_lost_member)
        mistake(loader->yaml, event->reads_time,
                "the event \"%s\" has no timeline whose cursor this could read",
                symbol_written_name(event));
}

/* Whether every sound and event that the tree refers to can be played. */
static bool has_good_references(struct loader *loader, const struct symbol *tree)
{
    const struct need *needs = tree->needs.items;
    bool good = true;
    for (uint32_t i = 0; i < tree->needs.count; i++) {
        const struct symbol *needed = needs[i].symbol;
        if (!symbol_is_tree(needed) || (!needed->faulty && root_of(needed)))
            continue;
        if (!needed->faulty)
            mistake(loader->yaml, needs[i].location,
                    "\"%s\" has only actions, which a reference does not run; post it instead",
                    needed->name);
        good = false;
    }
    return good;
}

/* Returns false if the tree has a mistake. */
static bool summarise(struct summary *summary, struct symbol *tree)
{
    struct loader *loader = summary->loader;
    struct tree_summary *own = &summary->trees[tree->serial];
    size_t before = mistake_count(loader->yaml);
    nodes_finish(loader, tree);
    struct subtree_facts subtree =
        root_of(tree) ? subtree_of(root_of(tree)) : (struct subtree_facts){0};
    own->optional_grid = tree->prefers_grid;
    add_needs(summary, tree, &tree->needs);
    add_needs(summary, tree, &tree->listed);
    keep_uses(summary, own);
    check_limits(loader, tree, subtree, own->use_count);
    if (tree->type == SYMBOL_EVENT)
        describe_event(loader, tree, own, subtree);
    return mistake_count(loader->yaml) == before;
}

/* A family's tempo counts even if it has lost all its members. */
static bool may_have_tempo(const struct symbol *tree)
{
    const struct event_def *event = tree->type == SYMBOL_SOUND ? NULL : tree->definition;
    const struct node_def *root = root_of(tree);
    return (event && event->tempo) ||
           (root && (root->subtree.has_tempo || root->subtree.has_lost_member));
}

/* A referenced event may rely on the outer one's tempo, so the outer ones are checked first. */
static void check_grid(struct summary *summary, const struct symbol *tree)
{
    const struct tree_summary *own = &summary->trees[tree->serial];
    const struct need *needs = tree->needs.items;
    bool has_tempo = may_have_tempo(tree);
    for (uint32_t i = 0; i < tree->needs.count; i++)
        summary->trees[needs[i].symbol->serial].under_tempo |= has_tempo || own->under_tempo;
    if (tree->type != SYMBOL_EVENT || has_tempo || tree->faulty)
        return;
    if (tree->needs_grid.file && !own->under_tempo)
        mistake(summary->loader->yaml, tree->needs_grid,
                "the event \"%s\" has no tempo to wait for", symbol_written_name(tree));
    else if (tree->needs_grid.file || own->optional_grid.file)
        warning(summary->loader->yaml,
                tree->needs_grid.file ? tree->needs_grid : own->optional_grid,
                "this does not wait in a play of \"%s\", which has no tempo",
                symbol_written_name(tree));
}

void summarise_events(struct loader *loader)
{
    uint32_t variable_count = loader->model->names[NAMES_VARIABLE].count;
    struct summary summary = {
        .loader = loader,
        .trees = SCRATCH_NEW(loader->yaml, struct tree_summary, loader->symbols.count),
        .reach = SCRATCH_NEW(loader->yaml, uint8_t, variable_count),
        .used = SCRATCH_NEW(loader->yaml, const struct variable_def *, variable_count),
    };
    struct ordering order = order_by_needs(loader, ANY_TREE, "references");
    for (uint32_t i = 0; i < order.count; i++) {
        struct symbol *tree = order.items[i];
        tree->faulty =
            !has_good_references(loader, tree) || tree->faulty || !summarise(&summary, tree);
    }
    for (uint32_t i = order.count; i-- > 0;)
        check_grid(&summary, order.items[i]);
    actions_check_posts(loader);
    actions_find_endless_posts(loader);
}
