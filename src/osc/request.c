/* Encodes a message to the daemon. Scripts and captures hold these by the hundred thousand, and
 * liblo would allocate several times for each. */
#include <string.h>

#include "osc/message.h"
#include "osc/wire.h"

/* Returns 0 for an argument that is never sent. */
static inline char tag_of(const struct osc_argument *argument)
{
    if (argument->type != OSC_INT)
        return argument->type == OSC_FLOAT ? 'f' : argument->type == OSC_TEXT ? 's' : '\0';
    int64_t whole = osc_whole(argument);
    return whole >= INT32_MIN && whole <= INT32_MAX ? 'i' : 'h';
}

static size_t size_of_value(const struct osc_argument *argument, char tag)
{
    if (tag == 's')
        return wire_padded(strlen(argument->text) + 1);
    return tag == 'h' ? sizeof(int64_t) : tag ? WIRE_WORD : 0;
}

/* The bytes must be zero already, which pads a text. Returns the value's size. */
static size_t put_value(char *bytes, const struct osc_argument *argument, char tag)
{
    if (tag == 'f')
        wire_put(bytes, WIRE_WORD, (union wire_32){.real = osc_single(argument)}.bits);
    else if (tag == 'i')
        wire_put(bytes, WIRE_WORD, (uint64_t)osc_whole(argument));
    else if (tag == 'h')
        wire_put(bytes, sizeof(int64_t), (uint64_t)osc_whole(argument));
    else if (tag == 's')
        memcpy(bytes, argument->text, strlen(argument->text) + 1);
    return size_of_value(argument, tag);
}

size_t osc_encode_request(const struct osc_message *message, void *bytes, size_t capacity)
{
    size_t address_size = strlen(message->address) + 1, tags_size = sizeof ",", values_size = 0;
    for (uint32_t i = 0; i < message->count; i++) {
        char tag = tag_of(&message->arguments[i]);
        tags_size += tag != '\0';
        values_size += size_of_value(&message->arguments[i], tag);
    }
    size_t size = wire_padded(address_size) + wire_padded(tags_size) + values_size;
    if (size > capacity)
        return size;

    memset(bytes, 0, size);
    memcpy(bytes, message->address, address_size);
    char *tags = (char *)bytes + wire_padded(address_size), *values = tags + wire_padded(tags_size);
    *tags++ = ',';
    for (uint32_t i = 0; i < message->count; i++) {
        char tag = tag_of(&message->arguments[i]);
        if (tag)
            *tags++ = tag;
        values += put_value(values, &message->arguments[i], tag);
    }
    return size;
}
