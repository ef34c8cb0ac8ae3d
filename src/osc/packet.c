/* A packet is walked twice: to check all of it, which allocates nothing, and then to decode it.
 * liblo's own walk would act on the start of a bundle before it finds a fault at the end. */
#include "osc/packet.h"

#include <lo/lo.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "osc/wire.h"

enum { USUAL_ARGUMENTS = 32 };

static const struct osc_fault no_fault = {OSC_SOUND, "", ""};
static const struct osc_fault no_memory = {OSC_PAST_LIMIT, "", "memory has run out"};

struct walk {
    struct osc_fault (*on_message)(struct walk *walk, const char *bytes, size_t size,
                                   uint64_t time);
    uint32_t most_arguments;
    struct osc_argument *arguments; /* room for that many */
    osc_visitor *visit;
    void *context;
};

static struct osc_fault malformed(const char *explanation)
{
    return (struct osc_fault){OSC_MALFORMED, "", explanation};
}

static struct osc_fault walk_element(struct walk *walk, const char *bytes, size_t size,
                                     uint64_t time, uint32_t depth)
{
    const size_t mark = sizeof WIRE_BUNDLE_MARK;
    if (size < mark || memcmp(bytes, WIRE_BUNDLE_MARK, mark) != 0)
        return walk->on_message(walk, bytes, size, time);
    if (depth == OSC_MAX_DEPTH)
        return (struct osc_fault){OSC_PAST_LIMIT, "", "bundles are nested more than 16 deep"};
    if (size < WIRE_BUNDLE_HEAD)
        return malformed("a bundle ends before its time tag does");

    uint64_t tag = wire_get(bytes + mark, sizeof tag);
    for (size_t at = WIRE_BUNDLE_HEAD; at < size;) {
        if (size - at < WIRE_WORD)
            return malformed("a bundle ends in the middle of an element's size");
        size_t length = (size_t)wire_get(bytes + at, WIRE_WORD);
        at += WIRE_WORD;
        if (length > size - at)
            return malformed("a bundle ends before its last element does");
        struct osc_fault fault = walk_element(walk, bytes + at, length, MAX(time, tag), depth + 1);
        if (fault.verdict != OSC_SOUND)
            return fault;
        at += length;
    }
    return no_fault;
}

static struct osc_fault check_message(struct walk *walk, const char *bytes, size_t size,
                                      uint64_t time)
{
    (void)time;
    uint32_t count = 0;
    struct osc_fault fault = wire_check_message(bytes, size, &count);
    walk->most_arguments = MAX(walk->most_arguments, count);
    return fault;
}

/* `value` is in liblo's copy of the message, in the host's byte order but aligned only to 4. */
static struct osc_argument convert(char tag, void *value)
{
    lo_arg copy;
    switch (tag) {
    case 'i':
        memcpy(&copy, value, sizeof copy.i);
        return osc_int(copy.i);
    case 'h':
        memcpy(&copy, value, sizeof copy.h);
        return osc_int64(copy.h);
    case 'T':
    case 'F':
        return osc_int(tag == 'T');
    case 'f':
        memcpy(&copy, value, sizeof copy.f);
        return osc_float(copy.f);
    case 'd':
        memcpy(&copy, value, sizeof copy.d);
        return osc_float(copy.d);
    case 's':
    case 'S':
        return osc_text(value);
    case 'c': /* its four bytes have room for a text of one letter */
        memcpy(&copy, value, sizeof copy.i);
        return osc_text(memcpy(value, (char[]){(char)copy.i, '\0'}, 2));
    case 'I':
        return osc_text("bang");
    default:
        return (struct osc_argument){.type = OSC_OTHER};
    }
}

static struct osc_fault visit_message(struct walk *walk, const char *bytes, size_t size,
                                      uint64_t time)
{
    struct osc_message message = {bytes, walk->arguments, 0};
    size_t tags_at = wire_padded(strlen(bytes) + 1);
    lo_message decoded = NULL;
    if (tags_at < size && bytes[tags_at + 1] != '\0') {
        /* It takes a pointer that is not const, but changes only its own copy. */
        decoded = lo_message_deserialise((void *)bytes, size, NULL);
        lo_arg **values = decoded ? lo_message_get_argv(decoded) : NULL;
        if (!values)
            return no_memory;
        for (const char *tags = bytes + tags_at + 1; tags[message.count]; message.count++)
            walk->arguments[message.count] = convert(tags[message.count], values[message.count]);
    }
    walk->visit(walk->context, &message, time, bytes, size);
    if (decoded)
        lo_message_free(decoded);
    return no_fault;
}

struct osc_fault osc_read(const void *packet, size_t size, osc_visitor *visit, void *context)
{
    struct walk walk = {.on_message = check_message, .visit = visit, .context = context};
    struct osc_fault fault = walk_element(&walk, packet, size, OSC_NOW, 0);
    if (fault.verdict != OSC_SOUND)
        return fault;

    struct osc_argument usual[USUAL_ARGUMENTS], *many = NULL;
    if (walk.most_arguments > USUAL_ARGUMENTS) {
        many = calloc(walk.most_arguments, sizeof *many);
        if (!many)
            return no_memory;
    }
    walk.arguments = many ? many : usual;
    walk.on_message = visit_message;
    fault = walk_element(&walk, packet, size, OSC_NOW, 0);
    free(many);
    return fault;
}
