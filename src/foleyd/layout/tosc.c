#include "foleyd/layout/tosc.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

/* The UUIDs only count up, so that the same project gives the same file. */
#define ID_FORMAT "%08" PRIx32 "-0000-4000-8000-000000000000"

enum { MOST_PROPERTIES = 32 };

/* XML has no way to say U+FFFE or U+FFFF. In an address, the ? in their place matches them. */
static void put_text(FILE *file, const char *element, const char *text)
{
    fprintf(file, "<%s><![CDATA[", element);
    for (; *text; text++) {
        if (strncmp(text, "]]>", 3) == 0) {
            fputs("]]]]><![CDATA[>", file);
            text += 2;
        } else if (strncmp(text, "\xef\xbf", 2) == 0 && (text[2] == '\xbe' || text[2] == '\xbf')) {
            fputc('?', file);
            text += 2;
        } else {
            fputc(*text, file);
        }
    }
    fprintf(file, "]]></%s>", element);
}

static double channel(uint32_t colour, int shift)
{
    return (colour >> shift & 0xff) / 255.0;
}

static void put_property(FILE *file, const struct tosc_property *property)
{
    fprintf(file, "<property type='%c'>", property->type);
    put_text(file, "key", property->key);
    if (property->type == 's')
        put_text(file, "value", property->text);
    else if (property->type == 'r')
        fprintf(file, "<value><x>%d</x><y>%d</y><w>%d</w><h>%d</h></value>", property->frame.x,
                property->frame.y, property->frame.width, property->frame.height);
    else if (property->type == 'c')
        fprintf(file, "<value><r>%.3g</r><g>%.3g</g><b>%.3g</b><a>%.3g</a></value>",
                channel(property->colour, 24), channel(property->colour, 16),
                channel(property->colour, 8), channel(property->colour, 0));
    else
        fprintf(file, "<value>%g</value>", property->number);
    fputs("</property>", file);
}

static int by_key(const void *a, const void *b)
{
    return strcmp(((const struct tosc_property *)a)->key, ((const struct tosc_property *)b)->key);
}

static void put_properties(FILE *file, const struct tosc_node *node)
{
    const struct tosc_property common[] = {
        {"background", 'b', .number = node->filled},
        {"color", 'c', .colour = node->colour},
        {"cornerRadius", 'f', .number = 1},
        {"frame", 'r', .frame = node->frame},
        {"grabFocus", 'b', .number = node->interactive},
        {"interactive", 'b', .number = node->interactive},
        {"locked", 'b', .number = 0},
        {"name", 's', .text = node->name},
        {"orientation", 'i', .number = 0},
        {"outline", 'b', .number = node->outlined},
        {"outlineStyle", 'i', .number = 0},
        {"pointerPriority", 'i', .number = 0},
        {"shape", 'i', .number = 1},
        {"visible", 'b', .number = 1},
    };
    struct tosc_property all[MOST_PROPERTIES];
    size_t count = COUNT_OF(common);
    memcpy(all, common, sizeof common);
    for (size_t i = 0; i < node->property_count; i++)
        all[count++] = node->properties[i];
    qsort(all, count, sizeof *all, by_key);

    fputs("<properties>", file);
    for (size_t i = 0; i < count; i++)
        put_property(file, &all[i]);
    fputs("</properties>", file);
}

static void put_value(FILE *file, const char *key, const char *initial)
{
    fputs("<value>", file);
    put_text(file, "key", key);
    fprintf(file, "<locked>0</locked><lockedDefaultCurrent>%d</lockedDefaultCurrent>",
            strcmp(key, "text") == 0);
    put_text(file, "default", initial);
    fputs("<defaultPull>0</defaultPull></value>", file);
}

static void put_values(FILE *file, const struct tosc_node *node)
{
    fputs("<values>", file);
    if (node->value && strcmp(node->value, "touch") < 0)
        put_value(file, node->value, node->initial);
    put_value(file, "touch", "false");
    if (node->value && strcmp(node->value, "touch") > 0)
        put_value(file, node->value, node->initial);
    fputs("</values>", file);
}

static void put_trigger(FILE *file, const char *value, bool on_press)
{
    fputs("<triggers><trigger>", file);
    put_text(file, "var", value);
    fprintf(file, "<condition>%s</condition></trigger></triggers>", on_press ? "RISE" : "ANY");
}

static void put_argument(FILE *file, const struct tosc_argument *argument)
{
    static const char *const kinds[] = {"CONSTANT", "VALUE", "PROPERTY"};
    static const char *const conversions[] = {"STRING", "FLOAT"};
    fprintf(file, "<type>%s</type><conversion>%s</conversion>", kinds[argument->kind],
            conversions[argument->conversion]);
    put_text(file, "value", argument->text);
    fputs("<scaleMin>0</scaleMin><scaleMax>1</scaleMax>", file);
}

static void put_partial(FILE *file, const struct tosc_argument *argument)
{
    fputs("<partial>", file);
    put_argument(file, argument);
    fputs("</partial>", file);
}

/* Messages use the app's first connection. With `feedback` off, what a node receives is not sent
 * back. */
static void put_osc(FILE *file, const char *value, const struct tosc_message *message)
{
    fprintf(file,
            "<osc><enabled>1</enabled><send>%d</send><receive>%d</receive>"
            "<feedback>0</feedback><connections>00001</connections>",
            message->role != TOSC_RECEIVED,
            message->role == TOSC_RECEIVED || message->role == TOSC_BOTH_WAYS);
    put_trigger(file, value, message->role == TOSC_ON_PRESS);
    fputs("<path>", file);
    put_partial(file, &(struct tosc_argument){TOSC_CONSTANT, TOSC_STRING, message->address});
    fputs("</path><arguments>", file);
    for (size_t i = 0; i < COUNT_OF(message->arguments) && message->arguments[i].text; i++)
        put_partial(file, &message->arguments[i]);
    fputs("</arguments></osc>", file);
}

static void put_local(FILE *file, const char *value, const struct tosc_message *message)
{
    fputs("<local><enabled>1</enabled>", file);
    put_trigger(file, value, true);
    put_argument(file, &message->arguments[0]);
    fputs("<dstType>VALUE</dstType>", file);
    put_text(file, "dstVar", "text");
    fprintf(file, "<dstID><![CDATA[" ID_FORMAT "]]></dstID></local>", message->target);
}

static void put_node(struct tosc *tosc, const struct tosc_node *node)
{
    FILE *file = tosc->file;
    fprintf(file, "<node ID='" ID_FORMAT "' type='%s'>", ++tosc->node_count, node->type);
    put_properties(file, node);
    put_values(file, node);
    if (node->message_count == 0)
        return;
    fputs("<messages>", file);
    for (size_t i = 0; i < node->message_count; i++) {
        const struct tosc_message *message = &node->messages[i];
        (message->role == TOSC_LOCAL ? put_local : put_osc)(file, node->value, message);
    }
    fputs("</messages>", file);
}

void tosc_begin(struct tosc *tosc, FILE *file)
{
    *tosc = (struct tosc){.file = file};
    fputs("<?xml version='1.0' encoding='UTF-8'?><lexml version='3'>", file);
}

void tosc_end(struct tosc *tosc)
{
    fputs("</lexml>", tosc->file);
}

uint32_t tosc_add(struct tosc *tosc, const struct tosc_node *node)
{
    put_node(tosc, node);
    fputs("</node>", tosc->file);
    return tosc->node_count;
}

void tosc_open(struct tosc *tosc, const struct tosc_node *node)
{
    put_node(tosc, node);
    fputs("<children>", tosc->file);
}

void tosc_close(struct tosc *tosc)
{
    fputs("</children></node>", tosc->file);
}
