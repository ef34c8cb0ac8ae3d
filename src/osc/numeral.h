/* Numbers as a script writes them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum numeral_kind { NO_NUMERAL, WHOLE_NUMERAL, DECIMAL_NUMERAL, NON_FINITE_NUMERAL };

/* A numeral borrows its word. */
struct numeral {
    const char *word;
    enum numeral_kind kind;
    bool is_short; /* If so, its size is exactly `digits` over ten to the power of `decimals`. */
    uint64_t digits;
    size_t decimals;
};

/* This is stricter than strtod(), which would make numbers of the names `0xdead` and `Infinity`. */
struct numeral numeral_of(const char *word);

/* These give the very bits that strtod() and strtof() do. */
double numeral_double(const struct numeral *numeral);
float numeral_float(const struct numeral *numeral);

/* Returns false if the numeral is not whole, or needs more than 64 bits. */
bool numeral_whole(const struct numeral *numeral, int64_t *whole);
