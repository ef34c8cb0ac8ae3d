#include "control/dispatch/walk.h"

#include <stdio.h>
#include <string.h>

#include "control/dispatch/tree.h"
#include "osc/pattern.h"

/* One packet may try so many names against its patterns: a few tenths of a second's work. A long
 * name against a long pattern counts as one more for each so many pairs of their bytes. */
enum { MAX_STEPS = 1 << 22, PAIRS_PER_STEP = 64 };

struct walk {
    struct pattern pattern;
    char address[OSC_MAX_ADDRESS]; /* The address of the current branch. */
    uint32_t wild_bytes;           /* The length of the pattern's parts that have wildcards. */
    const struct walk_visitor *visitor;
    struct walk_cursor *cursor;
    bool is_resuming; /* The walk is on its way back down to where it paused. */
    bool is_paused;
    uint64_t wanted[ROW_WORDS]; /* A bit is set for each row that the visitor wants. */
};

/* Where the walk stands. */
struct walk_node {
    struct walk *walk;
    const struct branch *branch;
    struct call call;
    struct pattern_state state;
    size_t length;  /* The length of the address so far. */
    uint32_t depth; /* The number of parts so far, where a name counts as one. */
};

static void descend(struct walk_node *node);

static bool leads_anywhere(const struct walk *walk, const struct branch *branch)
{
    uint64_t any = 0;
    for (int i = 0; i < ROW_WORDS; i++)
        any |= walk->wanted[i] & branch->rows_below[i];
    return any != 0;
}

static void spend(const struct walk_node *node, uint32_t steps)
{
    const struct walk *walk = node->walk;
    struct delivery *delivery = node->call.delivery;
    if (walk->visitor->slice)
        slice_spend(walk->visitor->slice, 0, steps);
    else if ((delivery->steps += steps) > MAX_STEPS)
        delivery_refuse(delivery, walk->pattern.text, ERROR_LIMIT,
                        "the packet's patterns would have to try too many addresses");
}

static bool step(const struct walk_node *from, const char *part, bool literally,
                 struct walk_node *to)
{
    spend(from, (uint32_t)(from->walk->wild_bytes * strlen(part) / PAIRS_PER_STEP));
    to->state = from->state;
    if (!pattern_step(&from->walk->pattern, &to->state, part,
                      literally && from->walk->visitor->needs_literal_verbs))
        return false;
    to->walk = from->walk;
    to->call = from->call;
    to->depth = from->depth + 1;
    to->length = from->length + 1 + strlen(part);
    to->walk->address[from->length] = '/';
    memcpy(to->walk->address + from->length + 1, part, strlen(part) + 1);
    return true;
}

static void arrive(const struct walk_node *node)
{
    struct walk *walk = node->walk;
    const struct address *row = node->branch->row;
    if (!row || !pattern_accepts(&walk->pattern, &node->state))
        return;
    ptrdiff_t index = row - node->call.delivery->dispatcher->rows;
    if (!(walk->wanted[index / 64] >> index % 64 & 1))
        return;
    struct call call = node->call;
    walk->cursor->matches++;
    call.branch = node->branch;
    walk->visitor->visit(walk->visitor->context, &call);
}

/* Returns false if the name cannot fill its slot. */
static bool enter_name(const struct walk_node *above, struct walk_level *level, const char *name)
{
    struct walk *walk = above->walk;
    struct walk_node node;
    node.branch = level->branch;
    if (!step(above, name, false, &node) ||
        (level->has_dead_end && memcmp(&level->dead_end, &node.state, sizeof node.state) == 0))
        return true;
    if (!slot_fill(&node.call, node.branch->slot, (struct span){name, strlen(name)}))
        return false;
    if (!walk->is_resuming) {
        level->matches = walk->cursor->matches;
        arrive(&node);
    }
    descend(&node);
    /* What lies under a bus, an effect or a generator differs from one to the next. */
    if (!walk->is_paused && walk->cursor->matches == level->matches &&
        slot_handles(&node.call, node.branch->slot)) {
        level->has_dead_end = true;
        level->dead_end = node.state;
    }
    return true;
}

/* A walk pauses only here, before a name, and never before the first that it comes back to. */
static bool try_name(void *context, const char *name, uint64_t ordinal)
{
    const struct walk_node *above = context;
    struct walk *walk = above->walk;
    struct walk_level *level = &walk->cursor->levels[above->depth];
    const struct slice *slice = walk->visitor->slice;
    if (ordinal >= level->end)
        return false;
    walk->is_paused = !walk->is_resuming && slice && slice_is_spent(slice);
    walk->is_resuming &= ordinal == level->ordinal && above->depth + 1 < walk->cursor->depth;
    level->ordinal = ordinal;
    if (walk->is_paused) {
        walk->cursor->depth = above->depth + 1;
        return false;
    }
    spend(above, 1);
    bool fits = enter_name(above, level, name);
    walk->is_resuming = false;
    return fits && !walk->is_paused && above->call.delivery->refusal.code == ERROR_NONE;
}

/* Plays and emitters that are newer than the search are left out, or it might never end. */
static void search_slot(struct walk_node *above, struct walk_level *level)
{
    const struct pattern *pattern = &above->walk->pattern;
    const struct pattern_part *only = pattern_only_part(pattern, &above->state);
    enum slot slot = level->branch->slot;
    const struct handles *handles = slot_handles(&above->call, slot);
    if (!above->walk->is_resuming)
        *level = (struct walk_level){level->branch, .end = handles ? handles->added : UINT64_MAX};

    if (only && slot == SLOT_INDEX) {
        char digits[DIGITS_BYTES];
        snprintf(digits, sizeof digits, "%.*s", only->length, pattern->text + only->start);
        if (slot_is_index((struct span){digits, only->length}))
            try_name(above, digits, 0);
    } else if (only && handles) {
        const struct handle *handle =
            handles_find(handles, pattern->text + only->start, only->length);
        if (handle)
            try_name(above, handle->name, handle->serial);
    } else {
        slot_each_name(&above->call, slot, level->ordinal, try_name, above);
    }
}

static void enter_word(const struct walk_node *above, const struct branch *branch)
{
    struct walk_node node;
    node.branch = branch;
    if (branch->row && !above->walk->is_resuming &&
        step(above, branch->word, branch->is_verb_of_row, &node))
        arrive(&node);
    if (branch->first_child && step(above, branch->word, branch->is_verb_of_children, &node))
        descend(&node);
}

static void descend(struct walk_node *node)
{
    struct walk *walk = node->walk;
    struct walk_level *level = &walk->cursor->levels[node->depth];
    const struct branch *child = walk->is_resuming ? level->branch : node->branch->first_child;
    for (; child && !walk->is_paused; child = child->next) {
        if (!leads_anywhere(walk, child))
            continue;
        level->branch = child;
        if (child->word)
            enter_word(node, child);
        else
            search_slot(node, level);
        walk->is_resuming = false;
    }
}

static bool is_wanted(const struct call *call, const struct walk_visitor *visitor,
                      const struct address *row)
{
    if (call->prefixes.now && !address_has_value(row))
        return false;
    return !visitor->wants || visitor->wants(visitor->context, row);
}

void walk_pattern(struct call *call, const struct walk_visitor *visitor)
{
    const struct dispatcher *dispatcher = call->delivery->dispatcher;
    struct walk walk;
    size_t prefixes = call->prefixes.length;
    const char *fault = pattern_compile(&walk.pattern, call->address + prefixes);
    if (fault) {
        call_refuse(call, ERROR_MALFORMED, "in the pattern, %s", fault);
        return;
    }
    struct walk_cursor whole;
    whole.matches = whole.depth = walk.wild_bytes = 0;
    walk.cursor = visitor->cursor ? visitor->cursor : &whole;
    walk.is_resuming = walk.cursor->depth > 0;
    walk.is_paused = false;
    for (uint32_t i = 0; i < walk.pattern.part_count; i++)
        walk.wild_bytes += walk.pattern.parts[i].literal ? 0 : walk.pattern.parts[i].length;
    walk.visitor = visitor;
    memset(walk.wanted, 0, sizeof walk.wanted);
    for (size_t i = 0; i < dispatcher->row_count; i++)
        walk.wanted[i / 64] |= (uint64_t)is_wanted(call, visitor, &dispatcher->rows[i]) << i % 64;
    memcpy(walk.address, call->address, prefixes);

    struct walk_node root = {&walk, dispatcher->tree, *call, pattern_start(), prefixes, 0};
    root.call.address = walk.address;
    root.call.command.from_pattern = true;
    descend(&root);
    if (!walk.is_paused)
        walk.cursor->depth = 0;
}

bool walk_addresses(struct dispatcher *dispatcher, const char *pattern,
                    const struct walk_visitor *visitor)
{
    static const struct client nobody;
    struct delivery delivery;
    struct refusal refusal = {0};
    delivery_begin(&delivery, dispatcher, &nobody);
    struct call call = call_begin(&delivery, &(struct osc_message){pattern, NULL, 0}, &refusal);
    walk_pattern(&call, visitor);
    return delivery.refusal.code == ERROR_NONE && refusal.code == ERROR_NONE;
}
