#include "foleyd/tablet.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/arena.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared */
#define EACH_CHILD(name, parent) \
    for (struct element *name = (parent) ? (parent)->first : NULL; name; name = name->next)
/* NOLINTEND(bugprone-macro-parentheses) */

static struct arena arena;
static struct element document, *open_element, *last_node;
static size_t remarks_heard;

static char *kept(const char *text)
{
    return arena_text(&arena, text, strlen(text));
}

static void on_start(void *context, const char *tag, const char **attributes)
{
    (void)context;
    struct element *element = ARENA_NEW(&arena, struct element, 1), *parent = open_element;
    *element = (struct element){.tag = kept(tag), .text = "", .parent = parent};
    for (; *attributes; attributes += 2)
        *(strcmp(*attributes, "ID") == 0 ? &element->id : &element->type) = kept(attributes[1]);
    *(parent->last ? &parent->last->next : &parent->first) = element;
    open_element = parent->last = element;
    if (strcmp(tag, "node") == 0)
        last_node = last_node->next_node = element;
}

static void on_end(void *context, const char *tag)
{
    (void)context, (void)tag;
    open_element = open_element->parent;
}

static void on_text(void *context, const char *text, int length)
{
    (void)context;
    size_t before = strlen(open_element->text);
    char *whole = arena_alloc(&arena, before + length + 1, 1);
    memcpy(whole, open_element->text, before);
    memcpy(whole + before, text, length);
    open_element->text = whole;
}

static void parse(XML_Parser parser, z_stream *stream)
{
    for (int status = Z_OK; status != Z_STREAM_END;) {
        static char xml[1 << 16];
        stream->next_out = (Bytef *)xml;
        stream->avail_out = sizeof xml;
        status = inflate(stream, Z_NO_FLUSH);
        assert_true(status == Z_OK || status == Z_STREAM_END);
        if (!XML_Parse(parser, xml, (int)(sizeof xml - stream->avail_out), status == Z_STREAM_END))
            fail_msg("the XML is %s", XML_ErrorString(XML_GetErrorCode(parser)));
    }
}

struct element *tablet_open(const char *path)
{
    static Bytef packed[1 << 21];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    z_stream stream = {.next_in = packed, .avail_in = fread(packed, 1, sizeof packed, file)};
    fclose(file);

    arena_free(&arena);
    document = (struct element){0};
    open_element = last_node = &document;
    remarks_heard = 0;
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    assert_int_equal(inflateInit(&stream), Z_OK);
    parse(parser, &stream);
    inflateEnd(&stream);
    XML_ParserFree(parser);
    return document.next_node;
}

struct element *child(const struct element *element, const char *tag)
{
    EACH_CHILD(each, element) {
        if (strcmp(each->tag, tag) == 0)
            return each;
    }
    return NULL;
}

static bool says(const struct element *element, const char *tag, const char *text)
{
    const struct element *found = child(element, tag);
    return found && strcmp(found->text, text) == 0;
}

struct element *property(const struct element *node, const char *key)
{
    EACH_CHILD(each, child(node, "properties")) {
        if (says(each, "key", key))
            return child(each, "value");
    }
    return NULL;
}

static struct element *value_of(const struct element *node)
{
    struct element *first = child(node, "values")->first;
    return child(says(first, "key", "touch") ? first->next : first, "default");
}

const char *shown(const struct element *node)
{
    assert_non_null(node);
    return value_of(node)->text;
}

static bool is_at(const struct element *message, const char *address)
{
    return says(child(child(message, "path"), "partial"), "value", address);
}

struct element *widget_at(const char *address, const char *argument, int index)
{
    for (struct element *node = document.next_node; node; node = node->next_node) {
        const struct element *message = child(child(node, "messages"), "osc");
        if (is_at(message, address) &&
            (!argument || says(child(message, "arguments")->first, "value", argument)) &&
            index-- == 0)
            return node;
    }
    return NULL;
}

static void receive(struct element *node, const struct sent_message *sent)
{
    const struct element *message = child(child(node, "messages"), "osc");
    if (!is_at(message, sent->address) || !says(message, "receive", "1"))
        return;
    size_t index = 0;
    EACH_CHILD(partial, child(message, "arguments")) {
        assert_true(index < strlen(sent->types));
        bool is_text = sent->types[index] == 's';
        if (says(partial, "type", "VALUE")) {
            assert_int_equal(says(partial, "conversion", "STRING"), is_text);
            value_of(node)->text = kept(is_text ? sent->words : textf("%f", sent->numbers[index]));
        }
        index++;
    }
    assert_int_equal(index, strlen(sent->types));
}

void tablet_listen(struct harness *harness, double seconds)
{
    harness_run_to(harness, (double)harness->frame / harness->options.rate + seconds);
    for (; remarks_heard < harness->result->sent_count; remarks_heard++) {
        const struct sent_message *sent = &harness->result->sent[remarks_heard];
        if (strcmp(sent->address, "/error") == 0)
            fail_msg("/error %s", sent->words);
        for (struct element *node = document.next_node; node && sent->client == TABLET_RECEIVER;
             node = node->next_node)
            receive(node, sent);
    }
}

static void send_osc(struct harness *harness, const struct element *message, double x)
{
    const struct element *partial = child(message, "arguments")->first;
    const char *text = child(partial, "value")->text;
    struct osc_argument argument = says(partial, "type", "VALUE") ? osc_float(x) : osc_text(text);
    const char *address = child(child(message, "path")->first, "value")->text;
    char bytes[1024];
    harness_send_bytes(
        harness, TABLET, bytes,
        osc_encode(&(struct osc_message){address, &argument, 1}, bytes, sizeof bytes));
}

static void send_local(const struct element *message)
{
    for (struct element *node = document.next_node; node; node = node->next_node) {
        if (says(message, "dstID", node->id))
            value_of(node)->text = child(message, "value")->text;
    }
}

void tablet_move(struct harness *harness, struct element *node, double x)
{
    bool rises = x > strtod(shown(node), NULL);
    value_of(node)->text = kept(textf("%f", x));
    EACH_CHILD(message, child(node, "messages")) {
        if (!rises && says(child(message, "triggers")->first, "condition", "RISE"))
            continue;
        if (strcmp(message->tag, "local") == 0)
            send_local(message);
        else if (says(message, "send", "1"))
            send_osc(harness, message, x);
    }
    tablet_listen(harness, 0.08);
}

void tablet_tap(struct harness *harness, struct element *node)
{
    tablet_move(harness, node, 1);
    tablet_move(harness, node, 0);
}
