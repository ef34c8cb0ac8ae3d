#include "packet.h"

#include <string.h>

#include "folder.h"
#include "osc/script.h"

enum { MOST_WORDS = 32 };

struct packet packet_of_list(const char *format, va_list values)
{
    char line[256], *rest = NULL;
    vsnprintf(line, sizeof line, format, values);
    struct osc_argument arguments[MOST_WORDS];
    struct osc_message message = {strtok_r(line, " ", &rest), arguments, 0};
    for (char *word = NULL; message.count < MOST_WORDS && (word = strtok_r(NULL, " ", &rest));)
        arguments[message.count++] = script_argument(word);

    struct packet packet;
    packet.size = osc_encode(&message, packet.bytes, sizeof packet.bytes);
    require(packet.size > 0 && packet.size <= sizeof packet.bytes, "encode a message");
    return packet;
}

struct packet packet_of(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    struct packet packet = packet_of_list(format, values);
    va_end(values);
    return packet;
}
