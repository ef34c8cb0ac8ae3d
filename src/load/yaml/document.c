#include "load/yaml/document.h"

#include <ctype.h>
#include <yaml.h>

#include "load/yaml/syntax.h"

struct parser {
    struct yaml_context *yaml;
    const struct input_file *file;
    const unsigned char *bytes;
    yaml_parser_t libyaml;
    yaml_event_t event; /* The current event. */
    struct names anchor_names;
    struct array anchored; /* Holds a const struct value * for each id in `anchor_names`. */
    struct names keys;
};

static struct value *parse_value(struct parser *parser, int depth);

static void release(void *borrowed)
{
    struct parser *parser = borrowed;
    yaml_event_delete(&parser->event);
    yaml_parser_delete(&parser->libyaml);
}

static struct location here(const struct parser *parser)
{
    return syntax_location(parser->file, parser->event.start_mark);
}

static bool advance(struct parser *parser)
{
    yaml_event_delete(&parser->event);
    if (yaml_parser_parse(&parser->libyaml, &parser->event))
        return true;
    if (parser->libyaml.error == YAML_MEMORY_ERROR)
        longjmp(parser->yaml->out_of_memory, 1);
    syntax_explain(parser->yaml, parser->file, &parser->libyaml, parser->bytes);
    return false;
}

static struct value *too_deep(struct parser *parser)
{
    mistake(parser->yaml, here(parser), "lists and maps nest more than %d deep", MAX_NESTING);
    return NULL;
}

static struct value *parse_alias(struct parser *parser, int depth)
{
    const char *name = (const char *)parser->event.data.alias.anchor;
    uint32_t id = names_find(&parser->anchor_names, name, strlen(name));
    if (id == NO_ID) {
        mistake(parser->yaml, here(parser),
                "the alias *%s has no finished anchor &%s before it (a glob that begins with * "
                "needs quotes)",
                name, name);
        return NULL;
    }
    struct value *value = ((struct value **)parser->anchored.items)[id];
    if (depth + value->height > MAX_NESTING)
        return too_deep(parser);
    return count_values(parser->yaml, here(parser), value->size) ? value : NULL;
}

static void parse_scalar(struct parser *parser, struct value *value)
{
    const char *text = (const char *)parser->event.data.scalar.value;
    size_t length = parser->event.data.scalar.length;
    value->type = VALUE_FAULTY;
    if (length > MAX_TEXT_BYTES) {
        mistake(parser->yaml, value->location, "this text is longer than %d bytes", MAX_TEXT_BYTES);
    } else if (strlen(text) < length) {
        mistake(parser->yaml, value->location, "this text holds a zero byte; %s", backslash_hint);
    } else {
        value->type = VALUE_TEXT;
        const char *written = arena_text(&parser->yaml->scratch, text, length);
        value->text = scratch_compose(parser->yaml, written);
        value->uncomposed = value->text == written ? NULL : written;
        value->is_null = parser->event.data.scalar.plain_implicit && text_is_null(value->text);
    }
}

/* Takes values up to the event that ends their list or map. */
static bool parse_children(struct parser *parser, struct value *parent, struct array *children,
                           int depth)
{
    if (depth == MAX_NESTING)
        return too_deep(parser) != NULL;
    parent->height = 1;
    while (advance(parser)) {
        yaml_event_type_t type = parser->event.type;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT)
            return true;
        struct value *child = parse_value(parser, depth + 1);
        if (!child)
            return false;
        parent->size += child->size;
        parent->height = (uint8_t)MAX(parent->height, child->height + 1);
        *SCRATCH_PUSH(parser->yaml, children, struct value *) = child;
    }
    return false;
}

/* Within braces, YAML reads `a: 1,5` as `a: 1` and a key 5 with no value. */
static bool is_split_number(const struct value *before, const struct value *key,
                            const struct value *value)
{
    if (before->type != VALUE_TEXT || !before->text[0] || !value->is_null || value->text[0])
        return false;
    size_t length = strlen(before->text);
    return length < MAX_TEXT_BYTES && isdigit((unsigned char)before->text[length - 1]) &&
           isdigit((unsigned char)key->text[0]) && key->location.line == before->location.line &&
           key->location.column == before->location.column + length + 1;
}

static void add_entry(struct parser *parser, struct array *entries, struct entry entry)
{
    struct yaml_context *yaml = parser->yaml;
    if (seen_add(yaml, names_intern(&parser->keys, &yaml->scratch, entry.key->text)))
        *SCRATCH_PUSH(yaml, entries, struct entry) = entry;
    else if (!entry.merged)
        mistake(yaml, entry.key->location, "duplicate key \"%s\"", entry.key->text);
}

static void merge(struct parser *parser, struct array *entries, const struct value *maps)
{
    for (uint32_t i = 0; i < value_item_count(maps); i++) {
        const struct value *map = value_item(maps, i);
        uint32_t count = value_entry_count(parser->yaml, map, "a map to merge");
        for (uint32_t j = 0; j < count; j++) {
            struct entry entry = map->entries[j];
            entry.merged = true;
            add_entry(parser, entries, entry);
        }
    }
}

static void pair_up(struct parser *parser, struct value *map, const struct array *children)
{
    struct yaml_context *yaml = parser->yaml;
    struct value **values = children->items;
    struct array entries = {0};
    struct value *before = NULL;
    seen_clear(yaml);
    for (uint32_t i = 0; i + 1 < children->count; i += 2) {
        const struct value *key = values[i];
        if (key->type != VALUE_TEXT) {
            value_refuse(yaml, key, "a key");
        } else if (before && is_split_number(before, key, values[i + 1])) {
            before->text = scratch_format(yaml, "%s,%s", before->text, key->text);
            before->uncomposed = NULL;
        } else if (!value_is_word(key, "<<")) {
            before = values[i + 1];
            add_entry(parser, &entries, (struct entry){key, before, false});
        }
    }
    for (uint32_t i = 0; i + 1 < children->count; i += 2) {
        if (value_is_word(values[i], "<<"))
            merge(parser, &entries, values[i + 1]);
    }
    map->entries = entries.items;
    map->count = entries.count;
}

static bool parse_collection(struct parser *parser, struct value *value, int depth)
{
    value->type = parser->event.type == YAML_MAPPING_START_EVENT ? VALUE_MAP : VALUE_LIST;
    struct array children = {0};
    if (!parse_children(parser, value, &children, depth))
        return false;
    if (value->type == VALUE_MAP) {
        pair_up(parser, value, &children);
    } else {
        value->items = children.items;
        value->count = children.count;
    }
    return true;
}

/* Copies of the &anchor and the !tag before a value. Either may be NULL. */
struct properties {
    const char *anchor, *tag;
};

static const char *copy_of(struct parser *parser, const yaml_char_t *text)
{
    return text ? scratch_format(parser->yaml, "%s", (const char *)text) : NULL;
}

static struct properties current_properties(struct parser *parser)
{
    const yaml_event_t *event = &parser->event;
    const yaml_char_t *anchor = event->data.scalar.anchor, *tag = event->data.scalar.tag;
    if (event->type == YAML_SEQUENCE_START_EVENT) {
        anchor = event->data.sequence_start.anchor;
        tag = event->data.sequence_start.tag;
    } else if (event->type == YAML_MAPPING_START_EVENT) {
        anchor = event->data.mapping_start.anchor;
        tag = event->data.mapping_start.tag;
    }
    return (struct properties){copy_of(parser, anchor), copy_of(parser, tag)};
}

/* Parses the value that begins with the current event, inside `depth` lists and maps. */
static struct value *parse_value(struct parser *parser, int depth)
{
    struct yaml_context *yaml = parser->yaml;
    if (parser->event.type == YAML_ALIAS_EVENT)
        return parse_alias(parser, depth);
    if (!count_values(yaml, here(parser), 1))
        return NULL;

    struct properties properties = current_properties(parser);
    struct value *value = SCRATCH_NEW(yaml, struct value, 1);
    value->location = here(parser);
    value->size = 1;
    if (parser->event.type == YAML_SCALAR_EVENT)
        parse_scalar(parser, value);
    else if (!parse_collection(parser, value, depth))
        return NULL;

    if (properties.tag && properties.tag[0] == '!') {
        mistake(yaml, value->location, "unknown tag %s (text that begins with ! needs quotes)",
                properties.tag);
        value->type = VALUE_FAULTY;
        value->is_null = false;
    }
    if (properties.anchor) {
        uint32_t id = names_intern(&parser->anchor_names, &yaml->scratch, properties.anchor);
        *ARRAY_REACH(&parser->anchored, &yaml->scratch, struct value *, id) = value;
    }
    return value;
}

static const struct value *parse_stream(struct parser *parser)
{
    static const struct value nothing = {VALUE_TEXT, .is_null = true, .text = ""};
    const struct value *root = &nothing;
    while (advance(parser)) {
        if (parser->event.type == YAML_STREAM_END_EVENT)
            return root;
        if (parser->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        struct location start = here(parser);
        const struct value *value = advance(parser) ? parse_value(parser, 0) : NULL;
        if (!value)
            return NULL;
        if (root->is_null) {
            root = value;
        } else if (!value->is_null) {
            mistake(parser->yaml, start, "a second YAML document begins here; remove the ---");
            return NULL;
        }
    }
    return NULL;
}

const struct value *document_parse(struct yaml_context *yaml, const struct input_file *file,
                                   const unsigned char *bytes, size_t size)
{
    struct parser *parser = SCRATCH_NEW(yaml, struct parser, 1);
    *parser = (struct parser){yaml, file, .bytes = bytes};
    if (!yaml_parser_initialize(&parser->libyaml))
        longjmp(yaml->out_of_memory, 1);
    yaml->borrowed = parser;
    yaml->give_back = release;

    yaml_parser_set_input_string(&parser->libyaml, bytes, size);
    const struct value *root = parse_stream(parser);

    yaml->borrowed = NULL;
    release(parser);
    return root;
}
