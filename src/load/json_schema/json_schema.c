#include "load/json_schema/json_schema.h"

#include <string.h>

#include "load/json_schema/scalars.h"
#include "load/json_schema/variants.h"
#include "load/schema/number.h"
#include "os/log.h"

/* A part of the schema that is written once, and referred to by name. It describes a form, or else
 * the keys of a table, or else the numbers of a unit. */
struct definition {
    const char *name;
    const struct value_form *form;
    const struct field *table;
    enum unit unit;
};

struct writer {
    struct schema_output out;
    struct array definitions; /* Holds each struct definition that has been referred to. */
};

static void write_form(struct writer *writer, const struct value_form *form,
                       const struct field *row);
static void write_map(struct writer *writer, const struct value_form *form);

static void begin(struct writer *writer, const char *key, char bracket)
{
    json_write_open(&writer->out.json, key, bracket);
}

/* Closes what is open, with each of these brackets in turn. */
static void end(struct writer *writer, const char *brackets)
{
    for (; *brackets; brackets++)
        json_write_close(&writer->out.json, *brackets);
}

/* References */

static bool is_name_taken(const struct writer *writer, const char *name)
{
    const struct definition *known = writer->definitions.items;
    for (uint32_t i = 0; i < writer->definitions.count; i++) {
        if (strcmp(known[i].name, name) == 0)
            return true;
    }
    return false;
}

/* Returns the definition's name, which has a number if another has the one that is wanted. */
static const char *define(struct writer *writer, struct definition wanted)
{
    const struct definition *known = writer->definitions.items;
    for (uint32_t i = 0; i < writer->definitions.count; i++) {
        if (known[i].form == wanted.form && known[i].table == wanted.table &&
            known[i].unit == wanted.unit)
            return known[i].name;
    }
    const char *stem = wanted.name;
    for (int number = 2; is_name_taken(writer, wanted.name); number++)
        wanted.name = scratch_format(writer->out.yaml, "%s_%d", stem, number);
    *SCRATCH_PUSH(writer->out.yaml, &writer->definitions, struct definition) = wanted;
    return wanted.name;
}

static void write_reference(struct writer *writer, const char *key, struct definition definition)
{
    json_write_raw(&writer->out.json, key,
                   scratch_format(writer->out.yaml, "{\"$ref\": \"#/definitions/%s\"}",
                                  define(writer, definition)));
}

/* Draft 7 ignores whatever stands beside a $ref, so one among other keywords goes in an allOf. */
static void include_definition(struct writer *writer, struct definition definition)
{
    begin(writer, "allOf", '[');
    write_reference(writer, NULL, definition);
    end(writer, "]");
}

static void write_table_references(struct writer *writer, const char *owner,
                                   const struct field *const *tables)
{
    const char *name = scratch_format(writer->out.yaml, "%s_keys", owner);
    for (; *tables; tables++)
        write_reference(writer, NULL, (struct definition){name, .table = *tables});
}

static void write_subschema(struct writer *writer, const char *key, const struct value_form *form,
                            const struct field *row)
{
    if (form->name) {
        write_reference(writer, key, (struct definition){form->name, .form = form});
        return;
    }
    begin(writer, key, '{');
    write_form(writer, form, row);
    end(writer, "}");
}

/* Keys */

static void write_property(struct writer *writer, const struct field *row)
{
    const struct value_form *form = form_of_field(row);
    const char *initial = scalar_default(&writer->out, row), *help = row->help ? row->help : "";
    begin(writer, row->key, '{');
    /* An editor shows the description of a key, but not its default. */
    json_write_text(
        &writer->out.json, "description",
        initial ? scratch_format(writer->out.yaml, "%s The default is %s.", help, initial) : help);
    if (initial)
        json_write_raw(&writer->out.json, "default", initial);
    if (row->type == FIELD_GROUP)
        write_map(writer, &(struct value_form){
                              FORM_MAP, .tables = (const struct field *[]){row->fields, NULL}});
    else if (form && form->name)
        include_definition(writer, (struct definition){form->name, .form = form});
    else if (form)
        write_form(writer, form, row);
    end(writer, "}");
}

static void write_properties(struct writer *writer, const struct field *table)
{
    begin(writer, "properties", '{');
    for (const struct field *row = table; row->key; row++)
        write_property(writer, row);
    end(writer, "}");
}

static void write_required(struct writer *writer, const struct field *const *tables)
{
    bool has_any = false;
    for (; *tables; tables++) {
        for (const struct field *row = *tables; row->key; row++) {
            if (!row->required)
                continue;
            if (!has_any)
                begin(writer, "required", '[');
            has_any = true;
            json_write_text(&writer->out.json, NULL, row->key);
        }
    }
    if (has_any)
        end(writer, "]");
}

/* Adds the keys of the tables to a pattern's alternatives, which may be NULL. */
static const char *add_keys(struct writer *writer, const char *keys,
                            const struct field *const *tables)
{
    for (; *tables; tables++) {
        for (const struct field *row = *tables; row->key; row++)
            keys = keys ? scratch_format(writer->out.yaml, "%s|%s", keys, row->key) : row->key;
    }
    return keys;
}

/* Takes the keys of the variants, and refuses all but those and the map's own. The pattern names
 * them again because additionalProperties cannot see into an allOf. */
static void write_closed(struct writer *writer, const struct value_form *map,
                         const struct variant *variants, uint32_t count)
{
    const char *keys = add_keys(writer, NULL, map->tables);
    if (count > 0) {
        begin(writer, "allOf", '[');
        for (uint32_t i = 0; i < count; i++) {
            write_table_references(writer, variants[i].name, variants[i].tables);
            keys = add_keys(writer, keys, variants[i].tables);
        }
        end(writer, "]");
    }
    begin(writer, "patternProperties", '{');
    json_write_raw(&writer->out.json, scratch_format(writer->out.yaml, "^(%s)$", keys), "{}");
    end(writer, "}");
    json_write_raw(&writer->out.json, "additionalProperties", "false");
}

/* Variants */

static void write_has_key(struct writer *writer, const char *key)
{
    json_write_raw(&writer->out.json, "required",
                   scratch_format(writer->out.yaml, "[\"%s\"]", key));
}

static void write_types(struct writer *writer, const char *key, const char *const *names,
                        bool has_others)
{
    begin(writer, "properties", '{');
    begin(writer, key, '{');
    scalar_write_words(&writer->out, names, has_others);
    end(writer, "}}");
}

static void write_variant(struct writer *writer, const struct value_form *map, const char *type_key,
                          const struct variant *variant)
{
    begin(writer, NULL, '{');
    begin(writer, "if", '{');
    write_has_key(writer, type_key ? type_key : variant->name);
    if (type_key)
        write_types(writer, type_key, (const char *[]){variant->name, NULL}, false);
    end(writer, "}");
    begin(writer, "then", '{');
    write_closed(writer, map, variant, 1);
    write_required(writer, variant->tables);
    end(writer, "}}");
}

/* Until a map has the key of a variant, an editor offers the keys of them all. A type must be given
 * first, since types have keys of one name that differ. */
static void write_undecided(struct writer *writer, const struct value_form *map,
                            const struct variants *variants)
{
    const char *type_key = variants->type_key;
    begin(writer, NULL, '{');
    begin(writer, "if", '{');
    begin(writer, "anyOf", '[');
    for (uint32_t i = 0; i < (type_key ? 1 : variants->count); i++) {
        begin(writer, NULL, '{');
        write_has_key(writer, type_key ? type_key : variants->items[i].name);
        end(writer, "}");
    }
    end(writer, "]}");
    begin(writer, "else", '{');
    write_closed(writer, map, variants->items, type_key ? 0 : variants->count);
    end(writer, "}}");
}

static void write_map(struct writer *writer, const struct value_form *form)
{
    struct variants variants = variants_of(writer->out.yaml, form);
    json_write_raw(&writer->out.json, "type", "[\"object\", \"null\"]");
    write_required(writer, form->tables);
    if (variants.count == 0 && !form->tables[1]) {
        write_properties(writer, form->tables[0]);
        json_write_raw(&writer->out.json, "additionalProperties", "false");
        return;
    }

    const char **names = SCRATCH_NEW(writer->out.yaml, const char *, variants.count + 1);
    begin(writer, "allOf", '[');
    write_table_references(writer, form->name, form->tables);
    for (uint32_t i = 0; i < variants.count; i++) {
        write_variant(writer, form, variants.type_key, &variants.items[i]);
        names[i] = variants.items[i].name;
    }
    if (variants.count > 0)
        write_undecided(writer, form, &variants);
    end(writer, "]");
    if (variants.count == 0)
        write_closed(writer, form, NULL, 0);
    else if (variants.type_key)
        write_types(writer, variants.type_key, names, variants.has_others);
}

/* Forms */

static void write_number(struct writer *writer, const struct field *row)
{
    const char *symbol = number_suffix(row->unit, 0), *name = "number";
    if (symbol) /* A slash would divide the reference. */
        name =
            scratch_format(writer->out.yaml, "number_in_%.*s", (int)strcspn(symbol, "/"), symbol);
    include_definition(writer, (struct definition){name, .unit = row->unit});
    scalar_write_range(&writer->out, row);
}

static void write_list(struct writer *writer, const struct value_form *form,
                       const struct field *row)
{
    begin(writer, "anyOf", '[');
    write_subschema(writer, NULL, form->first_item ? form->first_item : form->item, row);
    begin(writer, NULL, '{');
    json_write_raw(&writer->out.json, "type", "[\"array\", \"null\"]");
    if (form->first_item) {
        begin(writer, "items", '[');
        write_subschema(writer, NULL, form->first_item, row);
        end(writer, "]");
    }
    write_subschema(writer, form->first_item ? "additionalItems" : "items", form->item, row);
    end(writer, "}]");
}

/* Adds the form's keywords to the object that is open. */
static void write_form(struct writer *writer, const struct value_form *form,
                       const struct field *row)
{
    struct json_writer *json = &writer->out.json;
    row = form->row ? form->row : row;
    switch (form->type) {
    case FORM_TEXT:
        scalar_write_text(&writer->out);
        break;
    case FORM_FLAG:
        scalar_write_flag(&writer->out);
        break;
    case FORM_WORD:
        scalar_write_words(&writer->out, row->words, false);
        break;
    case FORM_NUMBER:
        write_number(writer, row);
        break;
    case FORM_QUANTITY:
        scalar_write_quantity(&writer->out);
        break;
    case FORM_LIST:
        write_list(writer, form, row);
        break;
    case FORM_TUPLE:
        json_write_text(json, "type", "array");
        json_write_number(json, "minItems", form->count);
        json_write_number(json, "maxItems", form->count);
        write_subschema(writer, "items", form->item, row);
        break;
    case FORM_BY_NAME:
        json_write_raw(json, "type", "[\"object\", \"null\"]");
        write_subschema(writer, "additionalProperties", form->item, row);
        break;
    case FORM_ONE_OF:
        begin(writer, "anyOf", '[');
        for (const struct value_form *const *choice = form->choices; *choice; choice++)
            write_subschema(writer, NULL, *choice, row);
        end(writer, "]");
        break;
    case FORM_MAP:
    case FORM_NODE:
    case FORM_EFFECT:
    case FORM_GENERATOR:
        write_map(writer, form);
        break;
    }
}

static void write_document(struct writer *writer)
{
    static const struct field no_row = {0};
    begin(writer, NULL, '{');
    json_write_text(&writer->out.json, "$schema", "http://json-schema.org/draft-07/schema#");
    json_write_text(&writer->out.json, "description",
                    "A project file of " PACKAGE_STRING "; see foley.yaml(5).");
    write_map(writer, &project_form);
    begin(writer, "definitions", '{');
    /* Writing one definition may add more. */
    for (uint32_t i = 0; i < writer->definitions.count; i++) {
        struct definition definition = ((struct definition *)writer->definitions.items)[i];
        begin(writer, definition.name, '{');
        if (definition.form)
            write_form(writer, definition.form, &no_row);
        else if (definition.table)
            write_properties(writer, definition.table);
        else
            scalar_write_number(&writer->out, definition.unit);
        end(writer, "}");
    }
    end(writer, "}}");
}

static bool try_to_write(FILE *file, struct yaml_context *yaml, jmp_buf *on_exhaustion)
{
    if (setjmp(*on_exhaustion))
        return false;
    write_document(&(struct writer){.out = {{.out = file}, yaml}});
    return true;
}

bool json_schema_write(FILE *file)
{
    jmp_buf on_exhaustion;
    struct yaml_context yaml = {.scratch.on_exhaustion = &on_exhaustion};
    bool done = try_to_write(file, &yaml, &on_exhaustion);
    arena_free(&yaml.scratch);
    if (!done)
        log_error("out of memory");
    return done;
}
