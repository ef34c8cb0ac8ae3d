#include "load/json_schema/json_writer.h"

/* What lies deeper than this stays on one line. */
enum { INDENTED_LEVELS = 5 };

static void write_quoted(FILE *out, const char *text)
{
    fputc('"', out);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fprintf(out, "\\%c", *text);
        else if ((unsigned char)*text < ' ')
            fprintf(out, "\\u%04x", *text);
        else
            fputc(*text, out);
    }
    fputc('"', out);
}

static void begin_value(struct json_writer *json, const char *key)
{
    if (json->needs_comma)
        fputs(json->depth > INDENTED_LEVELS ? ", " : ",", json->out);
    if (json->depth > 0 && json->depth <= INDENTED_LEVELS)
        fprintf(json->out, "\n%*s", 2 * json->depth, "");
    if (key) {
        write_quoted(json->out, key);
        fputs(": ", json->out);
    }
    json->needs_comma = true;
}

void json_write_open(struct json_writer *json, const char *key, char bracket)
{
    begin_value(json, key);
    fputc(bracket, json->out);
    json->depth++;
    json->needs_comma = false;
}

void json_write_text(struct json_writer *json, const char *key, const char *text)
{
    begin_value(json, key);
    write_quoted(json->out, text);
}

void json_write_number(struct json_writer *json, const char *key, double number)
{
    begin_value(json, key);
    fprintf(json->out, "%.10g", number);
}

void json_write_raw(struct json_writer *json, const char *key, const char *value)
{
    begin_value(json, key);
    fputs(value, json->out);
}

void json_write_close(struct json_writer *json, char bracket)
{
    if (--json->depth < INDENTED_LEVELS)
        fprintf(json->out, "\n%*s", 2 * json->depth, "");
    fputc(bracket, json->out);
    if (json->depth == 0)
        fputc('\n', json->out);
    json->needs_comma = true;
}
