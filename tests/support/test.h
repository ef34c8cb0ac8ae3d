/* cmocka, with the headers that it needs first, and a comparison that shows its numbers. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* cmocka reports a skipped test as "not ok", which fails the run. Leave it out in main() instead.
 */
#undef skip

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define assert_near(value, wanted, tolerance)                                   \
    do {                                                                        \
        double value_ = (value), wanted_ = (wanted);                            \
        if (!(fabs(value_ - wanted_) <= (tolerance)))                           \
            fail_msg("%s is %.9g, not %.9g within %g", #value, value_, wanted_, \
                     (double)(tolerance));                                      \
    } while (0)

#define assert_below(value, limit)                                          \
    do {                                                                    \
        double value_ = (value), limit_ = (limit);                          \
        if (!(value_ < limit_))                                             \
            fail_msg("%s is %.9g, not below %.9g", #value, value_, limit_); \
    } while (0)

#define assert_contains(text, part)                            \
    do {                                                       \
        const char *text_ = (text), *part_ = (part);           \
        if (!strstr(text_, part_))                             \
            fail_msg("\"%s\" is not in \"%s\"", part_, text_); \
    } while (0)
