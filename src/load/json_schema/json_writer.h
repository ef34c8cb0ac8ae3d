/* Writes JSON to a stream, piece by piece. It needs the C locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Only `out` needs setting. The caller checks it for errors at the end. */
struct json_writer {
    FILE *out;
    int depth;
    bool needs_comma;
};

/* Each of these begins a value. `key` is NULL in an array and at the top. */
void json_write_open(struct json_writer *json, const char *key, char bracket);
void json_write_text(struct json_writer *json, const char *key, const char *text);
void json_write_number(struct json_writer *json, const char *key, double number);
void json_write_raw(struct json_writer *json, const char *key, const char *value);

void json_write_close(struct json_writer *json, char bracket);
