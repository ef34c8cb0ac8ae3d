#include "load/files/json.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

enum { ESCAPE_BYTES = 6 };

/* Returns the code unit of a \uXXXX, or 0 if none begins here. */
static unsigned long escaped_unit(const char *at)
{
    char digits[5] = "";
    if (at[0] != '\\' || at[1] != 'u' || strspn(at + 2, DIGITS "abcdefABCDEF") < 4)
        return 0;
    return strtoul(memcpy(digits, at + 2, 4), NULL, 16);
}

struct recorded_bytes json_join_surrogates(struct yaml_context *yaml, struct recorded_bytes json)
{
    char *joined = SCRATCH_NEW(yaml, char, json.size + 1), *end = joined;
    for (const char *at = json.bytes; at < json.bytes + json.size;) {
        unsigned long high = escaped_unit(at) - 0xD800;
        unsigned long low = high < 0x400 ? escaped_unit(at + ESCAPE_BYTES) - 0xDC00 : 0x400;
        if (low < 0x400) {
            end +=
                snprintf(end, 2 * (size_t)ESCAPE_BYTES, "\\U%08lX", 0x10000 + (high << 10 | low));
            at += 2 * (size_t)ESCAPE_BYTES;
            continue;
        }
        if (at[0] == '\\' && at[1] == '\\')
            *end++ = *at++;
        *end++ = *at++;
    }
    return (struct recorded_bytes){joined, (size_t)(end - joined)};
}
