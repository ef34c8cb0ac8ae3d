#include "osc/compose.h"

#include <string.h>

#include "osc/packet.h"

/* Returns NULL if memory runs out. No name or pattern is longer than an address. */
static const char *compose(const char *text, struct arena *arena)
{
    char buffer[OSC_MAX_ADDRESS + 1];
    return utf8_compose(buffer, sizeof buffer, text) == text
               ? text
               : arena_text(arena, buffer, strlen(buffer));
}

bool osc_compose(struct osc_message *message, struct arena *arena)
{
    struct osc_argument *copies = NULL;
    for (uint32_t i = 0; i < message->count; i++) {
        const struct osc_argument *argument = &message->arguments[i];
        if (argument->type != OSC_TEXT)
            continue;
        const char *text = compose(argument->text, arena);
        if (text == argument->text)
            continue;
        if (!copies && (copies = ARENA_NEW(arena, struct osc_argument, message->count)))
            memcpy(copies, message->arguments, message->count * sizeof *copies);
        if (!text || !copies)
            return false;
        copies[i].text = text;
        copies[i].uncomposed = argument->text;
    }
    if (copies)
        message->arguments = copies;
    message->address = compose(message->address, arena);
    return message->address != NULL;
}
