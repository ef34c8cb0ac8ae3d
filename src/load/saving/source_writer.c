#include "load/saving/source_writer.h"

#include <string.h>

#include "base/utf8.h"
#include "load/saving/source_edits.h"
#include "load/yaml/value.h"

struct writer {
    const struct source_tree *tree;
    struct array output; /* Holds char. */
    uint32_t copied;     /* The text has been copied or skipped up to this byte. */
    const char *line_break, *colon, *comma;
};

static void put_bytes(struct writer *writer, const char *bytes, size_t size)
{
    uint32_t at = writer->output.count;
    if (size == 0)
        return;
    ARRAY_REACH(&writer->output, &writer->tree->yaml->scratch, char, at + (uint32_t)size - 1);
    memcpy((char *)writer->output.items + at, bytes, size);
}

static void put(struct writer *writer, const char *text)
{
    put_bytes(writer, text, strlen(text));
}

static void put_span(struct writer *writer, uint32_t start, uint32_t end)
{
    put_bytes(writer, writer->tree->text.bytes + start, end - start);
}

static void copy_up_to(struct writer *writer, uint32_t end)
{
    if (end <= writer->copied)
        return;
    put_span(writer, writer->copied, end);
    writer->copied = end;
}

/* New text, which is all in flow style and on one line */

/* Returns whether the text means itself with no quotes, even between braces. */
static bool may_be_plain(const char *text)
{
    size_t length = strlen(text);
    for (const char *at = text; *at; at++) {
        if ((unsigned char)*at < ' ' || strchr(",[]{}:#?", *at))
            return false;
    }
    return !text_is_null(text) && !strchr(" !&*|>'\"%@`", text[0]) && text[length - 1] != ' ' &&
           !(text[0] == '-' && (length == 1 || text[1] == ' '));
}

static void put_quoted(struct writer *writer, const char *text)
{
    put(writer, "\"");
    for (size_t left = strlen(text), width = 1; left > 0 && width > 0;
         left -= width, text += width) {
        uint32_t character = 0;
        width = utf8_decode(text, left, &character);
        if (character == '"' || character == '\\')
            put(writer, "\\");
        if (utf8_is_control(character))
            put(writer, scratch_format(writer->tree->yaml, "\\u%04X", character));
        else
            put_bytes(writer, text, width);
    }
    put(writer, "\"");
}

static bool has_usable_span(const struct writer *writer, const struct source_node *scalar)
{
    const char *span = writer->tree->text.bytes + scalar->content;
    size_t size = scalar->end - scalar->content;
    return size > 0 && !scalar->edited_text && !scalar->is_block && !memchr(span, '\n', size) &&
           !memchr(span, '\r', size) &&
           (scalar->quote || scalar->is_null || may_be_plain(scalar->text));
}

static void put_scalar(struct writer *writer, const struct source_node *scalar)
{
    const char *text = source_text(scalar);
    if (has_usable_span(writer, scalar))
        put_span(writer, scalar->content, scalar->end);
    else if (scalar->is_null)
        put(writer, "null");
    else if (scalar->quote == '\'' && !strpbrk(text, "'\r\n"))
        put(writer, scratch_format(writer->tree->yaml, "'%s'", text));
    else if (!scalar->quote && may_be_plain(text))
        put(writer, text);
    else
        put_quoted(writer, text);
}

static void put_node(struct writer *writer, const struct source_node *node);

static void put_entry(struct writer *writer, const struct source_entry *entry)
{
    if (entry->key) {
        put_node(writer, entry->key);
        put(writer, writer->colon);
    }
    put_node(writer, entry->value);
}

static void put_node(struct writer *writer, const struct source_node *node)
{
    put_span(writer, node->start, node->content);
    if (node->type == SOURCE_SCALAR) {
        put_scalar(writer, node);
    } else if (node->type == SOURCE_ALIAS) {
        put(writer, scratch_format(writer->tree->yaml, "*%s", node->text));
    } else {
        put(writer, node->type == SOURCE_MAP ? "{" : "[");
        for (const struct source_entry *entry = node->entries; entry; entry = entry->next) {
            put_entry(writer, entry);
            put(writer, entry->next ? writer->comma : "");
        }
        put(writer, node->type == SOURCE_MAP ? "}" : "]");
    }
}

/* Splicing */

static void splice_node(struct writer *writer, const struct source_node *node);

/* Text that goes into a new map takes its anchor along, and a null leaves its own behind. */
static void splice_value(struct writer *writer, const struct source_entry *entry)
{
    const struct source_node *old = entry->original;
    if (entry->value == old) {
        splice_node(writer, old);
        return;
    }
    copy_up_to(writer, old->is_null ? old->content : old->start);
    if (old->content == old->end)
        put(writer, entry->key && old->end == entry->key->end ? ": " : " ");
    put_node(writer, entry->value);
    writer->copied = old->end;
}

/* A line goes after any comment on the map's last line. */
static void add_line(struct writer *writer, const struct source_node *map,
                     const struct source_entry *entry)
{
    uint32_t end = source_line_end(writer->tree, map->end);
    bool is_on_empty_line = end == 0 || strchr("\r\n", writer->tree->text.bytes[end - 1]);
    copy_up_to(writer, end);
    put(writer, is_on_empty_line ? "" : writer->line_break);
    put(writer, scratch_format(writer->tree->yaml, "%*s", (int)map->indent, ""));
    put_entry(writer, entry);
    put(writer, is_on_empty_line ? writer->line_break : "");
}

/* The entry takes a line of its own if the key after it has one. */
static void add_before(struct writer *writer, const struct source_entry *entry, uint32_t key)
{
    uint32_t line = source_line_start(writer->tree, key);
    copy_up_to(writer, key);
    put_entry(writer, entry);
    if (strspn(writer->tree->text.bytes + line, " \t") < key - line) {
        put(writer, writer->comma);
        return;
    }
    put(writer, ",");
    put(writer, writer->line_break);
    put_span(writer, line, key);
}

/* `before` is the last entry of the text that comes before this one, or NULL. */
static void add_entry(struct writer *writer, const struct source_node *map,
                      const struct source_entry *entry, const struct source_entry *before)
{
    const struct source_entry *after = *map->next_added;
    if (map->is_block) {
        add_line(writer, map, entry);
    } else if (after) {
        add_before(writer, entry, after->key->start);
    } else {
        copy_up_to(writer, before ? before->original->end : map->content + 1);
        put(writer, entry == map->entries ? "" : writer->comma);
        put_entry(writer, entry);
    }
}

/* In a list in brackets, a map of one entry needs no braces. */
static bool needs_braces(const struct writer *writer, const struct source_node *node)
{
    return node->type == SOURCE_MAP && !node->is_block && node->entries && node->entries->next &&
           writer->tree->text.bytes[node->content] != '{';
}

static void splice_node(struct writer *writer, const struct source_node *node)
{
    if (node->edited_text) {
        copy_up_to(writer, node->content);
        put_scalar(writer, node);
        writer->copied = node->end;
        return;
    }
    if (needs_braces(writer, node)) {
        copy_up_to(writer, node->start);
        put(writer, "{");
    }
    const struct source_entry *before = NULL;
    for (const struct source_entry *entry = node->entries; entry; entry = entry->next) {
        if (!entry->is_added)
            splice_value(writer, before = entry);
        else
            add_entry(writer, node, entry, before);
    }
    if (needs_braces(writer, node)) {
        copy_up_to(writer, node->end);
        put(writer, "}");
    }
}

struct recorded_bytes source_write(const struct source_tree *tree)
{
    const char *text = tree->text.bytes, *first_break = text + source_line_end(tree, 0);
    const char *first_colon = strchr(text, ':');
    bool is_compact = source_is_json(tree) && !tree->has_aliases && first_colon &&
                      first_colon > text && first_colon[-1] == '"' && first_colon[1] != ' ';
    struct writer writer = {
        tree,
        .line_break = first_break[0] != '\r'   ? "\n"
                      : first_break[1] == '\n' ? "\r\n"
                                               : "\r",
        .colon = is_compact ? ":" : ": ",
        .comma = is_compact ? "," : ", ",
    };
    splice_node(&writer, tree->root.original);
    copy_up_to(&writer, (uint32_t)tree->text.size);
    put_bytes(&writer, "", 1);
    return (struct recorded_bytes){writer.output.items, writer.output.count - 1};
}
