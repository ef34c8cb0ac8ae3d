/* Shorthand for the files that hold field tables. */
#pragma once

#define WORDS(...) .words = ((const char *const[]){__VA_ARGS__, NULL})

#define CUTOFF .unit = UNIT_HZ, .min = 10, .max = 24000
#define DURATION .unit = UNIT_SECONDS, .max = 86400
#define DISTANCE .unit = UNIT_LENGTH, .min = 1e-6, .max = FIELD_HUGE
#define ANY_NUMBER .min = -FIELD_HUGE, .max = FIELD_HUGE
