/* Shorthand for the files that hold field tables. */
#pragma once

#define WORDS(...) .words = ((const char *const[]){__VA_ARGS__, NULL})

#define CUTOFF .unit = UNIT_HZ, .min = 10, .max = 24000
#define DURATION .unit = UNIT_SECONDS, .max = 86400
#define DISTANCE .unit = UNIT_LENGTH, .min = 1e-6, .max = FIELD_HUGE
#define ANY_NUMBER .min = -FIELD_HUGE, .max = FIELD_HUGE
#define FADE_SHAPE WORDS("linear", "equal_power", "s_curve"), .initial = SHAPE_EQUAL_POWER
#define QUANTIZE_WORDS WORDS("none", "beat", "bar")

#define NODE_MEMBER(member) .offset = offsetof(struct node_def, member)
