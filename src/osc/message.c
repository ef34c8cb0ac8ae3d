#include "osc/message.h"

#include <float.h>
#include <lo/lo.h>
#include <math.h>

int64_t osc_whole(const struct osc_argument *argument)
{
    if (argument->exact)
        return argument->exact;
    if (fabs(argument->number) < 0x1p63)
        return llround(argument->number);
    return argument->number > 0 ? INT64_MAX : argument->number < 0 ? INT64_MIN : 0;
}

float osc_single(const struct osc_argument *argument)
{
    double number = argument->number;
    return (float)(isfinite(number) && fabs(number) > FLT_MAX ? copysign(FLT_MAX, number) : number);
}

/* Returns false if memory runs out. */
static bool add(lo_message encoder, const struct osc_argument *argument)
{
    if (argument->type == OSC_OTHER)
        return true;
    if (argument->type == OSC_TEXT)
        return lo_message_add_string(encoder, argument->text) == 0;
    if (argument->type == OSC_INT) {
        int64_t whole = osc_whole(argument);
        if (whole >= INT32_MIN && whole <= INT32_MAX)
            return lo_message_add_int32(encoder, (int32_t)whole) == 0;
    }
    return lo_message_add_float(encoder, osc_single(argument)) == 0;
}

size_t osc_encode(const struct osc_message *message, void *bytes, size_t capacity)
{
    lo_message encoder = lo_message_new();
    if (!encoder)
        return 0;
    uint32_t added = 0;
    while (added < message->count && add(encoder, &message->arguments[added]))
        added++;
    size_t size = added == message->count ? lo_message_length(encoder, message->address) : 0;
    if (size > 0 && size <= capacity)
        lo_message_serialise(encoder, message->address, bytes, NULL);
    lo_message_free(encoder);
    return size;
}
