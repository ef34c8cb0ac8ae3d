/* Puts libyaml's errors in the words of someone who is writing a project. */
#pragma once

#include <yaml.h>

#include "load/yaml/diagnostics.h"

extern const char backslash_hint[];

struct location syntax_location(const struct input_file *file, yaml_mark_t mark);

/* Reports the mistake that has stopped the parser, which was reading the terminated `bytes`. */
void syntax_explain(struct yaml_context *yaml, const struct input_file *file,
                    const yaml_parser_t *libyaml, const unsigned char *bytes);
