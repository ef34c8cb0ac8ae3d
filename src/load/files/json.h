/* Prepares JSON for the YAML parser, which reads all of it but for one kind of escape. */
#pragma once

#include "load/files/record.h"

/* JSON escapes an emoji or a rare kanji as a pair of surrogates, which YAML spells as one. */
struct recorded_bytes json_join_surrogates(struct yaml_context *yaml, struct recorded_bytes json);
