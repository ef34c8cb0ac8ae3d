#include "load/saving/value_edit.h"

#include <math.h>

#include "load/saving/numerals.h"
#include "load/saving/source_edits.h"
#include "load/schema/fields.h"
#include "model/ranges.h"

/* The keys that lead from the top of a file to the definitions of each type. */
static const char *const sections[SYMBOL_TYPE_COUNT][2] = {
    [SYMBOL_BUS] = {"buses"},
    [SYMBOL_EVENT] = {"events"},
    [SYMBOL_MIX] = {"modulation", "mixes"},
    [SYMBOL_CONTROL] = {"modulation", "controls"},
    [SYMBOL_PATCH] = {"modulation", "patches"},
    [SYMBOL_GENERATOR] = {"modulation", "generators"},
};

/* One edit while it is being applied. */
struct editor {
    struct value_edit *edit;
    struct source_tree *tree;
    struct mixer_value_def def;
    bool is_normalized;
};

/* Each of these goes from the owner's definition to the value's own entry. */
typedef struct source_entry *entry_finder(struct editor *editor, struct source_entry *definition);

static struct source_entry *key_in(const struct editor *editor, struct source_entry *entry,
                                   const char *key)
{
    return source_own_key(editor->tree, source_own_map(editor->tree, entry, NULL), key);
}

static struct source_entry *member_in(const struct editor *editor, struct source_entry *entry)
{
    return source_own_name(editor->tree, source_own_map(editor->tree, entry, NULL),
                           editor->def.member);
}

static struct source_entry *find_key(struct editor *editor, struct source_entry *definition)
{
    return key_in(editor, definition, editor->def.field.key);
}

static struct source_entry *find_send(struct editor *editor, struct source_entry *bus)
{
    return member_in(editor, key_in(editor, bus, "sends"));
}

/* One effect needs no list around it. */
static struct source_entry *find_effect_setting(struct editor *editor, struct source_entry *bus)
{
    struct source_entry *effect = key_in(editor, bus, "effects");
    const struct source_node *list = source_own_value(editor->tree, effect);
    if (list->type == SOURCE_LIST && list->entries) {
        effect = list->entries;
        for (uint32_t i = 0; i < editor->def.effect_index && effect->next; i++)
            effect = effect->next;
    }
    return find_key(editor, effect);
}

static struct source_entry *find_stage_part(struct editor *editor, struct source_entry *mix)
{
    struct source_entry *stage = member_in(editor, key_in(editor, mix, "stages"));
    if (editor->def.kind && source_resolve(stage->value)->type != SOURCE_MAP)
        return stage;
    struct source_node *map = source_own_map(editor->tree, stage, "value");
    editor->is_normalized =
        editor->def.kind &&
        source_find(editor->tree, map, (struct source_key){.text = "normalized"});
    return key_in(editor, stage, editor->is_normalized ? "normalized" : editor->def.field.key);
}

static struct source_entry *find_root_key(struct editor *editor, struct source_entry *event)
{
    source_own_map(editor->tree, event, "clip");
    return find_key(editor, event);
}

static const struct {
    unsigned symbol_types;
    entry_finder *find;
} places[MIXER_KIND_COUNT] = {
    [MIXER_BUS_PROPERTY] = {SYMBOL_BIT(SYMBOL_BUS), find_key},
    [MIXER_BUS_MUTE] = {SYMBOL_BIT(SYMBOL_BUS), find_key},
    [MIXER_SEND] = {SYMBOL_BIT(SYMBOL_BUS), find_send},
    [MIXER_EFFECT] = {SYMBOL_BIT(SYMBOL_BUS), find_effect_setting},
    [MIXER_STAGE] = {SYMBOL_BIT(SYMBOL_MIX), find_stage_part},
    [MIXER_GENERATOR] = {SYMBOL_BIT(SYMBOL_GENERATOR), find_key},
    [MIXER_BYPASS] = {ANY_MODULATOR, find_key},
    [MIXER_EVENT] = {SYMBOL_BIT(SYMBOL_EVENT), find_root_key},
};

const char *value_edit_locate(struct value_edit *edit, const struct model *model)
{
    const struct symbol_index *index = model->record->index;
    struct mixer_value value = edit->change->value;
    struct mixer_value_def def;
    if (!mixer_value_find(model, value, &def) || def.number != edit->change->project)
        return "the project's own value has been edited meanwhile";
    if (!index)
        return "a /define has broken a bank; mend that, and save again";

    uint32_t bank = value.kind == MIXER_EVENT ? value.member : MAIN_PROJECT;
    const struct indexed_symbol *symbol =
        shared_array_get(&index->symbols, symbol_index_word(index, def.owner));
    while (symbol && !(places[value.kind].symbol_types & SYMBOL_BIT(symbol->type) &&
                       symbol->location.file->bank == bank))
        symbol = symbol->next;
    edit->symbol = symbol;
    const struct input_file *file = symbol ? symbol->location.file : NULL;
    if (file && file->definition > 0 && !file->path[0])
        return "this comes from a /define, so it has no place in a file";
    if (!file || !model->record->project_file[0])
        return "the project is a folder of sounds, with no foley.yaml to save in";
    return NULL;
}

static struct source_entry *find_definition(const struct editor *editor)
{
    const struct indexed_symbol *symbol = editor->edit->symbol;
    struct source_tree *tree = editor->tree;
    struct source_entry *entry = &tree->root;
    for (size_t i = 0; i < COUNT_OF(*sections) && sections[symbol->type][i]; i++)
        entry = key_in(editor, entry, sections[symbol->type][i]);
    struct source_node *section = source_own_map(tree, entry, NULL);
    entry = source_own_name(tree, section, symbol->name);
    source_merge_alias(tree, entry);
    return entry;
}

/* Writing */

static const char *old_text(const struct editor *editor, struct source_entry *entry)
{
    const struct source_node *scalar = source_own_value(editor->tree, entry);
    return scalar->is_null ? "" : scalar->text;
}

static void write_text(const struct editor *editor, struct source_entry *entry, const char *text)
{
    const struct source_node **scalars = editor->edit->scalars;
    scalars[scalars[0] != NULL] =
        source_set_text(editor->tree, entry, text, editor->def.field.type == FIELD_WORD);
}

/* Returns the number as it has been written. */
static double write_number(const struct editor *editor, struct source_entry *entry,
                           const struct field *field, double number)
{
    write_text(editor, entry,
               numeral_of_number(editor->tree->yaml, old_text(editor, entry), field, &number));
    return number;
}

static const char *spell_unlimited(const struct editor *editor, double number)
{
    struct field field = {.unit = editor->def.field.unit, .min = -INFINITY, .max = INFINITY};
    return numeral_of_number(editor->tree->yaml, "", &field, &number);
}

static struct range project_range(const struct editor *editor)
{
    return node_range(node_with_ranges(editor->def.root), editor->edit->change->value.which);
}

/* The range of a member may be written only in its family. */
static bool lacks_its_range(const struct editor *editor, struct source_entry *entry)
{
    struct range range = project_range(editor);
    return range.low != range.high && source_own_value(editor->tree, entry)->is_null;
}

static const char *write_range(const struct editor *editor, struct source_entry *low)
{
    const struct mixer_change *change = editor->edit->change;
    const struct field *field = &editor->def.field;
    enum property property = change->value.which;
    struct range old = project_range(editor);
    struct range range = {range_move_value(old, property, old.low, change->live),
                          range_move_value(old, property, old.high, change->live)};
    if ((float)range.low < field->min || (float)range.high > field->max)
        return scratch_format(
            editor->tree->yaml, "its range would become [%s, %s], which passes the limit of %s",
            spell_unlimited(editor, range.low), spell_unlimited(editor, range.high),
            spell_unlimited(editor, range.low < field->min ? field->min : field->max));
    range.low = write_number(editor, low, field, range.low);
    range.high = write_number(editor, low->next, field, range.high);
    editor->edit->written = range_middle(range, property);
    return NULL;
}

static float write_normalized(const struct editor *editor, struct source_entry *entry, float units)
{
    const struct kind *kind = editor->def.kind;
    const struct field *field = field_find(stage_fields, "normalized");
    return kind_to_units(kind,
                         (float)write_number(editor, entry, field, kind_from_units(kind, units)));
}

static bool rounds_to_project(const struct editor *editor)
{
    double number = editor->edit->change->live;
    if (editor->def.field.type == FIELD_NUMBER)
        numeral_of_number(editor->tree->yaml, "", &editor->def.field, &number);
    return (float)number == editor->def.number;
}

const char *value_edit_apply(struct value_edit *edit, const struct model *model,
                             struct source_tree *tree)
{
    struct editor editor = {edit, .tree = tree};
    const struct field *field = &editor.def.field;
    float live = edit->change->live;
    mixer_value_find(model, edit->change->value, &editor.def);
    edit->scalars[0] = edit->scalars[1] = NULL;
    edit->written = editor.def.number;
    if (rounds_to_project(&editor))
        return NULL;

    struct source_entry *entry =
        places[edit->change->value.kind].find(&editor, find_definition(&editor));
    if (editor.def.root && lacks_its_range(&editor, entry))
        source_set_list(tree, entry, 2);
    struct source_entry *first_item = source_own_value(tree, entry)->entries;
    if (editor.def.root && first_item && first_item->next)
        return write_range(&editor, first_item);
    edit->written = live;
    if (field->type == FIELD_FLAG)
        write_text(&editor, entry,
                   numeral_of_flag(tree->yaml, old_text(&editor, entry), live != 0));
    else if (field->type == FIELD_WORD)
        write_text(&editor, entry, field->words[(int)live]);
    else if (editor.is_normalized)
        edit->written = write_normalized(&editor, entry, live);
    else
        edit->written = (float)write_number(&editor, entry, field, live);
    return NULL;
}
