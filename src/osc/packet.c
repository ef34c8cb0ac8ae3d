/* No part of a packet may act if another part is at fault. So a bundle is walked twice: once to
 * check it and size the array of arguments, and once to visit its messages. */
#include "osc/packet.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "osc/decode.h"
#include "osc/wire.h"

/* A packet needs the heap only if one of its messages has more arguments than this. */
enum { STACK_ARGUMENTS = 32 };

static const struct osc_fault no_fault = {OSC_SOUND, "", ""};

struct walk {
    struct osc_argument *arguments;
    uint32_t capacity, most_arguments;
    osc_visitor *visit; /* The walk that only checks has no visitor. */
    void *context;
};

static bool is_bundle(const char *bytes, size_t size)
{
    return size >= sizeof WIRE_BUNDLE_MARK &&
           memcmp(bytes, WIRE_BUNDLE_MARK, sizeof WIRE_BUNDLE_MARK) == 0;
}

static struct osc_fault walk_message(struct walk *walk, const char *bytes, size_t size,
                                     uint64_t time)
{
    struct osc_message message = {bytes, walk->arguments, 0};
    struct osc_fault fault =
        osc_decode(bytes, size, walk->arguments, walk->capacity, &message.count);
    walk->most_arguments = MAX(walk->most_arguments, message.count);
    if (walk->visit)
        walk->visit(walk->context, &message, time, bytes, size);
    return fault;
}

static struct osc_fault malformed(const char *explanation)
{
    return (struct osc_fault){OSC_MALFORMED, "", explanation};
}

static struct osc_fault walk_element(struct walk *walk, const char *bytes, size_t size,
                                     uint64_t time, uint32_t depth)
{
    if (!is_bundle(bytes, size))
        return walk_message(walk, bytes, size, time);
    if (depth == OSC_MAX_DEPTH)
        return (struct osc_fault){OSC_PAST_LIMIT, "", "bundles are nested more than 16 deep"};
    if (size < WIRE_BUNDLE_HEAD)
        return malformed("a bundle ends before its time tag does");

    uint64_t tag = wire_get(bytes + sizeof WIRE_BUNDLE_MARK, sizeof tag);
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

struct osc_fault osc_read(const void *packet, size_t size, osc_visitor *visit, void *context)
{
    struct osc_argument few[STACK_ARGUMENTS], *many = NULL;
    bool is_lone_message = !is_bundle(packet, size);
    struct walk check = {few, .capacity = is_lone_message ? STACK_ARGUMENTS : 0};
    struct osc_fault fault = walk_element(&check, packet, size, OSC_NOW, 0);
    if (fault.verdict != OSC_SOUND)
        return fault;

    uint32_t count = check.most_arguments;
    if (is_lone_message && count <= STACK_ARGUMENTS) { /* The check has decoded all of it. */
        visit(context, &(struct osc_message){packet, few, count}, OSC_NOW, packet, size);
        return no_fault;
    }
    if (count > STACK_ARGUMENTS && !(many = calloc(count, sizeof *many)))
        return (struct osc_fault){OSC_PAST_LIMIT, "", "memory has run out"};
    struct walk walk = {many ? many : few, count, .visit = visit, .context = context};
    fault = walk_element(&walk, packet, size, OSC_NOW, 0);
    free(many);
    return fault;
}
