/* Puts a message's address and texts into Unicode's composed form (NFC), in which names are
 * compared. */
#pragma once

#include "base/arena.h"
#include "base/utf8.h"
#include "osc/message.h"

/* Such a message is composed already. */
static inline bool osc_is_ascii(const struct osc_message *message)
{
    for (uint32_t i = 0; i < message->count; i++) {
        if (message->arguments[i].type == OSC_TEXT && !utf8_is_ascii(message->arguments[i].text))
            return false;
    }
    return utf8_is_ascii(message->address);
}

/* Points the message at composed copies in the arena. The texts as they came must outlive it, for
 * osc_text_as_sent(). Returns false if memory runs out. */
bool osc_compose(struct osc_message *message, struct arena *arena);
