#include "osc/decode.h"

#include <string.h>

#include "osc/wire.h"

#define CUT_SHORT "the message ends before its last argument does"
#define BADLY_PADDED "a string or blob is not padded with zeroes to a multiple of 4 bytes"

/* An argument of type c is given as a text of one byte, which this table terminates. */
#define FOUR(n) (n), 0, (n) + 1, 0, (n) + 2, 0, (n) + 3, 0
#define SIXTEEN(n) FOUR(n), FOUR((n) + 4), FOUR((n) + 8), FOUR((n) + 12)
#define SIXTY_FOUR(n) SIXTEEN(n), SIXTEEN((n) + 16), SIXTEEN((n) + 32), SIXTEEN((n) + 48)
static const unsigned char one_byte_texts[2 * 256] = {SIXTY_FOUR(0), SIXTY_FOUR(64),
                                                      SIXTY_FOUR(128), SIXTY_FOUR(192)};

/* The bytes that are still to be read. The functions that advance a reader return NULL, or the
 * explanation of a fault. */
struct reader {
    const char *bytes;
    size_t size;
};

static inline const char *skip_padded(struct reader *reader, uint64_t size)
{
    if (size > reader->size)
        return CUT_SHORT;
    size_t padded = wire_padded((size_t)size);
    if (padded > reader->size)
        return BADLY_PADDED;
    for (size_t i = (size_t)size; i < padded; i++)
        if (reader->bytes[i] != 0)
            return BADLY_PADDED;
    reader->bytes += padded;
    reader->size -= padded;
    return NULL;
}

static inline const char *skip_string(struct reader *reader)
{
    const char *end = memchr(reader->bytes, '\0', reader->size);
    return end ? skip_padded(reader, (size_t)(end - reader->bytes) + 1) : CUT_SHORT;
}

static const char *skip_argument(struct reader *reader, char tag)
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
        return skip_padded(reader, 4);
    case 'h':
    case 'd':
    case 't':
        return skip_padded(reader, 8);
    case 's':
    case 'S':
        return skip_string(reader);
    case 'b':
        if (reader->size < WIRE_WORD)
            return CUT_SHORT;
        return skip_padded(reader, WIRE_WORD + wire_get(reader->bytes, WIRE_WORD));
    case '[':
    case ']':
        return "arrays are not taken: send their items as plain arguments";
    case 'r':
        return "colours are not taken: send numbers or strings";
    default:
        return "a type tag is unknown: send numbers or strings";
    }
}

/* skip_argument() must have found the value whole. */
static struct osc_argument argument_at(const char *value, char tag)
{
    switch (tag) {
    case 'i':
        return osc_int((union wire_32){(uint32_t)wire_get(value, 4)}.integer);
    case 'h':
        return osc_int64((union wire_64){wire_get(value, 8)}.integer);
    case 'T':
    case 'F':
        return osc_int(tag == 'T');
    case 'f':
        return osc_float((union wire_32){(uint32_t)wire_get(value, 4)}.real);
    case 'd':
        return osc_float((union wire_64){wire_get(value, 8)}.real);
    case 's':
    case 'S':
        return osc_text(value);
    case 'c':
        return osc_text((const char *)&one_byte_texts[2 * (size_t)(unsigned char)value[3]]);
    case 'I':
        return osc_text("bang");
    default:
        return (struct osc_argument){.type = OSC_OTHER};
    }
}

static const char *read_arguments(struct reader *reader, struct osc_argument *arguments,
                                  uint32_t capacity, uint32_t *count)
{
    if (reader->size == 0)
        return NULL;
    if (reader->bytes[0] != ',')
        return "what follows the address is not a comma and type tags";
    const char *tags = reader->bytes + 1, *fault = skip_string(reader);
    uint32_t index = 0;
    for (; !fault && tags[index]; index++) {
        const char *value = reader->bytes;
        /* Most arguments are floats, which are quicker without the switch. */
        fault = tags[index] == 'f' ? skip_padded(reader, 4) : skip_argument(reader, tags[index]);
        if (!fault && index < capacity)
            arguments[index] = argument_at(value, tags[index]);
    }
    *count = index;
    if (!fault && reader->size > 0)
        return "the message holds more than its type tags say";
    return fault;
}

struct osc_fault osc_decode(const char *bytes, size_t size, struct osc_argument *arguments,
                            uint32_t capacity, uint32_t *count)
{
    *count = 0;
    if (size == 0)
        return (struct osc_fault){OSC_MALFORMED, "", "a message is empty"};
    const char *end = memchr(bytes, '\0', size);
    if (!end)
        return (struct osc_fault){OSC_MALFORMED, "", "this is not OSC: no zero ends the address"};
    if (bytes[0] != '/')
        return (struct osc_fault){OSC_MALFORMED, bytes, "the address does not begin with /"};
    if (end - bytes > OSC_MAX_ADDRESS)
        return (struct osc_fault){OSC_PAST_LIMIT, bytes, "the address is longer than 1024 bytes"};

    struct reader reader = {bytes, size};
    const char *fault = skip_padded(&reader, (size_t)(end - bytes) + 1);
    if (!fault)
        fault = read_arguments(&reader, arguments, capacity, count);
    if (fault)
        return (struct osc_fault){OSC_MALFORMED, bytes, fault};
    return (struct osc_fault){OSC_SOUND, "", ""};
}
