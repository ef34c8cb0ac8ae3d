#include "osc/wire.h"

#include <string.h>

#define CUT_SHORT "the message ends before its last argument does"
#define BADLY_PADDED "a string or blob is not padded with zeroes to a multiple of 4 bytes"

/* What is still to be checked. Each function below takes something from its front, and returns
 * NULL or what is wrong. */
struct rest {
    const char *bytes;
    size_t size;
};

static const char *take(struct rest *rest, uint64_t size)
{
    if (size > rest->size)
        return CUT_SHORT;
    size_t padded = wire_padded((size_t)size);
    if (padded > rest->size)
        return BADLY_PADDED;
    for (size_t i = (size_t)size; i < padded; i++)
        if (rest->bytes[i] != 0)
            return BADLY_PADDED;
    rest->bytes += padded;
    rest->size -= padded;
    return NULL;
}

static const char *take_string(struct rest *rest)
{
    return take(rest, strnlen(rest->bytes, rest->size) + 1);
}

static const char *take_argument(struct rest *rest, char tag)
{
    switch (tag) {
    case 'T':
    case 'F':
    case 'N':
    case 'I':
        return NULL;
    case 'i':
    case 'f':
    case 'c':
    case 'm':
        return take(rest, 4);
    case 'h':
    case 'd':
    case 't':
        return take(rest, 8);
    case 's':
    case 'S':
        return take_string(rest);
    case 'b':
        if (rest->size < WIRE_WORD)
            return CUT_SHORT;
        return take(rest, WIRE_WORD + wire_get(rest->bytes, WIRE_WORD));
    case '[':
    case ']':
        return "arrays are not taken: send their items as plain arguments";
    case 'r':
        return "colours are not taken: send numbers or strings";
    default:
        return "a type tag is unknown: send numbers or strings";
    }
}

static const char *take_arguments(struct rest *rest, uint32_t *count)
{
    if (rest->size == 0)
        return NULL;
    const char *tags = rest->bytes;
    if (tags[0] != ',')
        return "what follows the address is not a comma and type tags";
    const char *wrong = take_string(rest);
    while (!wrong && tags[*count + 1])
        wrong = take_argument(rest, tags[++*count]);
    if (!wrong && rest->size > 0)
        return "the message holds more than its type tags say";
    return wrong;
}

struct osc_fault wire_check_message(const char *bytes, size_t size, uint32_t *count)
{
    *count = 0;
    if (size == 0)
        return (struct osc_fault){OSC_MALFORMED, "", "a message is empty"};
    size_t length = strnlen(bytes, size);
    if (length == size)
        return (struct osc_fault){OSC_MALFORMED, "", "this is not OSC: no zero ends the address"};
    if (bytes[0] != '/')
        return (struct osc_fault){OSC_MALFORMED, bytes, "the address does not begin with /"};
    if (length > OSC_MAX_ADDRESS)
        return (struct osc_fault){OSC_PAST_LIMIT, bytes, "the address is longer than 1024 bytes"};

    struct rest rest = {bytes, size};
    const char *wrong = take(&rest, length + 1);
    if (!wrong)
        wrong = take_arguments(&rest, count);
    if (wrong)
        return (struct osc_fault){OSC_MALFORMED, bytes, wrong};
    return (struct osc_fault){OSC_SOUND, "", ""};
}
