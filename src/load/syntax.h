/* Puts libyaml's errors in the words of someone who is writing a project. */
#pragma once

#include <yaml.h>

#include "load/diagnostics.h"

extern const char backslash_hint[];

struct place syntax_place(const struct source *source, yaml_mark_t mark);

/* Notes the mistake that has stopped the parser, which was reading the terminated `bytes`. */
void syntax_explain(struct loader *loader, const struct source *source, const yaml_parser_t *yaml,
                    const unsigned char *bytes);
