/* Makes a source tree from libyaml's events, and turns their marks into spans of bytes. */
#include <string.h>
#include <yaml.h>

#include "base/text.h"
#include "load/saving/source_tree.h"
#include "load/yaml/document.h"

#define BLANKS " \t"
#define WHITE_SPACE " \t\r\n"

struct source_parser {
    struct source_tree *tree;
    yaml_parser_t libyaml;
    yaml_event_t event; /* The current event. */
    size_t character;   /* libyaml counts characters. The one of this index begins at `byte`. */
    uint32_t byte;
    struct names anchor_names;
    struct array anchored; /* Holds a struct source_node * for each id in `anchor_names`. */
};

static void release(void *borrowed)
{
    struct source_parser *parser = borrowed;
    yaml_event_delete(&parser->event);
    yaml_parser_delete(&parser->libyaml);
}

static bool advance(struct source_parser *parser)
{
    yaml_event_delete(&parser->event);
    bool has_event = yaml_parser_parse(&parser->libyaml, &parser->event);
    if (parser->libyaml.error == YAML_MEMORY_ERROR)
        longjmp(parser->tree->yaml->out_of_memory, 1);
    return has_event;
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Marks come nearly in order, so each is found from the one before. */
static uint32_t byte_of(struct source_parser *parser, yaml_mark_t mark)
{
    struct recorded_bytes text = parser->tree->text;
    for (; parser->character < mark.index && parser->byte < text.size; parser->character++) {
        while (continues_character(text.bytes[++parser->byte]))
            continue;
    }
    for (; parser->character > mark.index; parser->character--) {
        while (continues_character(text.bytes[--parser->byte]))
            continue;
    }
    return parser->byte;
}

/* Returns where the content begins, after any anchor and tag. An empty one begins at `end`. */
static uint32_t skip_properties(const char *text, uint32_t at, uint32_t end)
{
    while (at < end && strchr("&!", text[at])) {
        at += (uint32_t)strcspn(text + at, WHITE_SPACE);
        while (text[at += (uint32_t)strspn(text + at, WHITE_SPACE)] == '#')
            at += (uint32_t)strcspn(text + at, "\r\n");
    }
    return MIN(at, end);
}

static bool parse_alias(struct source_parser *parser, struct source_node *node)
{
    const char *name = (const char *)parser->event.data.alias.anchor;
    uint32_t id = names_find(&parser->anchor_names, name, strlen(name));
    if (id == NO_ID)
        return false;
    node->type = SOURCE_ALIAS;
    node->text = parser->anchor_names.texts[id];
    node->target = ((struct source_node **)parser->anchored.items)[id];
    parser->tree->has_aliases = true;
    return true;
}

static void parse_scalar(struct source_parser *parser, struct source_node *node)
{
    const yaml_event_t *event = &parser->event;
    yaml_scalar_style_t style = event->data.scalar.style;
    node->text = arena_text(&parser->tree->yaml->scratch, (const char *)event->data.scalar.value,
                            event->data.scalar.length);
    node->is_null = event->data.scalar.plain_implicit && text_is_null(node->text);
    node->is_block = style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE;
    if (style == YAML_SINGLE_QUOTED_SCALAR_STYLE || style == YAML_DOUBLE_QUOTED_SCALAR_STYLE)
        node->quote = parser->tree->text.bytes[node->content];
    while (node->is_block && strchr(WHITE_SPACE, parser->tree->text.bytes[node->end - 1]))
        node->end--;
}

/* A value that is left out stands just after its key's colon, or after a key that has none. */
static void place_missing_value(const char *text, const struct source_node *key,
                                struct source_node *value)
{
    uint32_t colon = key->end + (uint32_t)strspn(text + key->end, BLANKS);
    value->start = value->content = value->end = text[colon] == ':' ? colon + 1 : key->end;
}

/* In braces that have a line for each entry, a new one before the last changes no other line. Nor
 * can a comma follow a colon that has no value. */
static bool takes_additions_before(const struct source_tree *tree, const struct source_entry *last)
{
    uint32_t at = last->key->start;
    while (at > 0 && strchr(BLANKS, tree->text.bytes[at - 1]))
        at--;
    return (at > 0 && strchr("\r\n", tree->text.bytes[at - 1])) ||
           last->value->start == last->value->end;
}

static struct source_node *parse_node(struct source_parser *parser, int depth);

static bool parse_entries(struct source_parser *parser, struct source_node *node, int depth)
{
    struct source_tree *tree = parser->tree;
    struct source_entry **last = NULL;
    while (advance(parser) && parser->event.type != YAML_SEQUENCE_END_EVENT &&
           parser->event.type != YAML_MAPPING_END_EVENT) {
        struct source_node *key = NULL, *value = parse_node(parser, depth + 1);
        if (value && node->type == SOURCE_MAP) {
            key = value;
            value = advance(parser) ? parse_node(parser, depth + 1) : NULL;
        }
        if (!value)
            return false;
        if (key && value->start == value->end)
            place_missing_value(tree->text.bytes, key, value);
        last = node->next_added;
        source_add(tree, node, key, value)->is_added = false;
        node->end = value->end;
    }
    if (!node->is_block && strchr("[{", tree->text.bytes[node->content]))
        node->end = byte_of(parser, parser->event.end_mark);
    if (!node->is_block && last && (*last)->key && takes_additions_before(tree, *last))
        node->next_added = last;
    return parser->libyaml.error == YAML_NO_ERROR;
}

static const yaml_char_t *anchor_of(const yaml_event_t *event)
{
    return event->type == YAML_SCALAR_EVENT           ? event->data.scalar.anchor
           : event->type == YAML_SEQUENCE_START_EVENT ? event->data.sequence_start.anchor
                                                      : event->data.mapping_start.anchor;
}

/* Parses the node that begins with the current event, inside `depth` lists and maps. */
static struct source_node *parse_node(struct source_parser *parser, int depth)
{
    struct source_tree *tree = parser->tree;
    const yaml_event_t *event = &parser->event;
    struct source_node *node = source_node_create(tree, SOURCE_SCALAR);
    node->is_new = false;
    node->start = byte_of(parser, event->start_mark);
    node->end = byte_of(parser, event->end_mark);
    node->content = skip_properties(tree->text.bytes, node->start, node->end);
    if (event->type == YAML_ALIAS_EVENT)
        return parse_alias(parser, node) ? node : NULL;

    const char *anchor =
        anchor_of(event) ? scratch_format(tree->yaml, "%s", (const char *)anchor_of(event)) : NULL;
    if (event->type == YAML_SCALAR_EVENT) {
        parse_scalar(parser, node);
    } else {
        node->type = event->type == YAML_MAPPING_START_EVENT ? SOURCE_MAP : SOURCE_LIST;
        node->is_block = node->type == SOURCE_MAP
                             ? event->data.mapping_start.style == YAML_BLOCK_MAPPING_STYLE
                             : event->data.sequence_start.style == YAML_BLOCK_SEQUENCE_STYLE;
        node->indent = (uint32_t)event->end_mark.column;
        if (depth > MAX_NESTING || !parse_entries(parser, node, depth))
            return NULL;
    }
    if (anchor) {
        uint32_t id = names_intern(&parser->anchor_names, &tree->yaml->scratch, anchor);
        *ARRAY_REACH(&parser->anchored, &tree->yaml->scratch, struct source_node *, id) = node;
    }
    return node;
}

/* A file that says nothing counts as a block map with no entries, at its end. */
static struct source_node *empty_root(struct source_tree *tree)
{
    struct source_node *root = source_node_create(tree, SOURCE_MAP);
    root->is_new = false;
    root->is_block = true;
    root->start = root->content = root->end = (uint32_t)tree->text.size;
    return root;
}

/* The root is the first document that says anything. */
static struct source_node *parse_stream(struct source_parser *parser)
{
    while (advance(parser)) {
        if (parser->event.type == YAML_STREAM_END_EVENT)
            return empty_root(parser->tree);
        if (parser->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        struct source_node *root = advance(parser) ? parse_node(parser, 0) : NULL;
        if (!root || !root->is_null)
            return root;
    }
    return NULL;
}

struct source_tree *source_parse(struct yaml_context *yaml, struct recorded_bytes text)
{
    enum { BYTES_PER_KEY = 16 };
    struct source_tree *tree = SCRATCH_NEW(yaml, struct source_tree, 1);
    struct source_parser *parser = SCRATCH_NEW(yaml, struct source_parser, 1);
    *tree = (struct source_tree){yaml, .text = text};
    table_init(&tree->keys, &yaml->scratch, (uint32_t)(text.size / BYTES_PER_KEY) + 4096);
    parser->tree = tree;
    if (!yaml_parser_initialize(&parser->libyaml))
        longjmp(yaml->out_of_memory, 1);
    yaml->borrowed = parser;
    yaml->give_back = release;
    yaml_parser_set_input_string(&parser->libyaml, (const unsigned char *)text.bytes, text.size);
    tree->root.value = tree->root.original = parse_stream(parser);
    yaml->borrowed = NULL;
    release(parser);
    return tree->root.value ? tree : NULL;
}
