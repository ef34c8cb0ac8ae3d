#include "control/addresses/walk.h"

#include <stdio.h>
#include <string.h>

#include "control/addresses/tree.h"
#include "control/state.h"
#include "osc/pattern.h"

/* Names that one packet may try against its patterns: a few tenths of a second's work. A long name
 * against a long pattern counts as one more for each so many pairs of their bytes. */
enum { MAX_STEPS = 1 << 22, PAIRS_PER_STEP = 64 };

struct walk {
    struct pattern pattern;
    char address[OSC_MAX_ADDRESS]; /* of the branch in hand */
    uint32_t matches, wild_bytes;  /* of the parts that are not literal */
    const struct visitor *visitor;
    uint64_t wanted[ROW_WORDS]; /* a bit for each row */
};

/* Where the walk stands. */
struct place {
    struct walk *walk;
    const struct branch *branch;
    struct call call;
    struct pattern_state state;
    size_t length; /* of the address so far */
};

/* The names of one slot, as they are tried. */
struct search {
    const struct place *above;
    bool has_barren;
    struct pattern_state barren; /* led nowhere with an earlier name, so it will with the next */
};

static void descend(const struct place *place);

static bool leads_anywhere(const struct walk *walk, const struct branch *branch)
{
    uint64_t any = 0;
    for (int i = 0; i < ROW_WORDS; i++)
        any |= walk->wanted[i] & branch->rows_below[i];
    return any != 0;
}

static bool step(const struct place *from, const char *part, bool literally, struct place *to)
{
    from->call.delivery->steps += from->walk->wild_bytes * strlen(part) / PAIRS_PER_STEP;
    to->state = from->state;
    if (!pattern_step(&from->walk->pattern, &to->state, part,
                      literally && from->walk->visitor->guards_commands))
        return false;
    to->walk = from->walk;
    to->call = from->call;
    to->length = from->length + 1 + strlen(part);
    to->walk->address[from->length] = '/';
    memcpy(to->walk->address + from->length + 1, part, strlen(part) + 1);
    return true;
}

static void arrive(const struct place *place)
{
    struct walk *walk = place->walk;
    const struct address *row = place->branch->row;
    if (!row || !pattern_accepts(&walk->pattern, &place->state) ||
        !(walk->wanted[(row - addresses) / 64] >> (row - addresses) % 64 & 1))
        return;
    struct call call = place->call;
    walk->matches++;
    call.branch = place->branch;
    walk->visitor->visit(walk->visitor->context, &call);
}

static bool try_name(void *context, const char *name)
{
    struct search *search = context;
    const struct place *above = search->above;
    struct delivery *delivery = above->call.delivery;
    if (++delivery->steps > MAX_STEPS)
        delivery_refuse(delivery, above->walk->pattern.text, ERROR_LIMIT,
                        "the packet's patterns would have to try too many addresses");

    struct place place;
    place.branch = tree_slot(above->branch);
    if (!step(above, name, false, &place) ||
        (search->has_barren && memcmp(&search->barren, &place.state, sizeof place.state) == 0))
        return delivery->refusal.code == ERROR_NONE;

    uint32_t matches = above->walk->matches;
    if (!slot_fill(&place.call, place.branch->slot, (struct span){name, strlen(name)}))
        return false;
    arrive(&place);
    descend(&place);
    /* What lies under a bus, an effect or a generator differs from one to the next. */
    enum slot slot = place.branch->slot;
    if (above->walk->matches == matches && (slot == SLOT_PLAY || slot == SLOT_EMITTER)) {
        search->has_barren = true;
        search->barren = place.state;
    }
    return delivery->refusal.code == ERROR_NONE;
}

static void search_slot(const struct place *above)
{
    const struct control *control = above->call.delivery->control;
    const struct pattern *pattern = &above->walk->pattern;
    const struct pattern_part *only = pattern_only_part(pattern, &above->state);
    enum slot slot = tree_slot(above->branch)->slot;
    struct search search = {.above = above};
    if (only && slot == SLOT_INDEX) {
        char digits[DIGITS_BYTES];
        snprintf(digits, sizeof digits, "%.*s", only->length, pattern->text + only->start);
        if (slot_is_index((struct span){digits, only->length}))
            try_name(&search, digits);
        return;
    }
    if (!only || (slot != SLOT_PLAY && slot != SLOT_EMITTER)) {
        slot_each_name(&above->call, slot, try_name, &search);
        return;
    }
    const struct handle *handle =
        handles_find(slot == SLOT_PLAY ? &control->plays : &control->emitters,
                     pattern->text + only->start, only->length);
    if (handle)
        try_name(&search, handle->name);
}

static void descend(const struct place *place)
{
    for (const struct branch *child = place->branch->first_child; child; child = child->next) {
        if (!leads_anywhere(place->walk, child))
            continue;
        if (!child->word) {
            search_slot(place);
            return;
        }
        struct place next;
        next.branch = child;
        if (child->row && step(place, child->word, child->commands_row, &next))
            arrive(&next);
        if (child->first_child && step(place, child->word, child->commands_children, &next))
            descend(&next);
    }
}

static bool is_wanted(const struct call *call, const struct visitor *visitor,
                      const struct address *row)
{
    if (call->prefixes.now && !address_has_value(row))
        return false;
    return !visitor->wants || visitor->wants(visitor->context, row);
}

void walk_pattern(struct call *call, const struct visitor *visitor)
{
    struct walk walk;
    size_t prefixes = call->prefixes.length;
    const char *fault = pattern_compile(&walk.pattern, call->address + prefixes);
    if (fault) {
        call_refuse(call, ERROR_MALFORMED, "in the pattern, %s", fault);
        return;
    }
    walk.matches = walk.wild_bytes = 0;
    for (uint32_t i = 0; i < walk.pattern.part_count; i++)
        walk.wild_bytes += walk.pattern.parts[i].literal ? 0 : walk.pattern.parts[i].length;
    walk.visitor = visitor;
    memset(walk.wanted, 0, sizeof walk.wanted);
    for (size_t i = 0; i < address_count; i++)
        walk.wanted[i / 64] |= (uint64_t)is_wanted(call, visitor, &addresses[i]) << i % 64;
    memcpy(walk.address, call->address, prefixes);

    struct place root = {&walk, call->delivery->control->tree, *call, pattern_start(), prefixes};
    root.call.address = walk.address;
    root.call.command.from_pattern = true;
    descend(&root);
}

bool walk_addresses(struct control *control, const char *pattern, const struct visitor *visitor)
{
    static const struct client nobody;
    struct delivery delivery;
    struct refusal refusal = {0};
    delivery_begin(&delivery, control, &nobody, control_now(control));
    struct call call = call_begin(&delivery, &(struct osc_message){pattern, NULL, 0}, &refusal);
    walk_pattern(&call, visitor);
    return delivery.refusal.code == ERROR_NONE && refusal.code == ERROR_NONE;
}
