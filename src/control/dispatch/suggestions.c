#include "control/dispatch/suggestions.h"

#include <string.h>

#include "base/spelling.h"
#include "control/dispatch/slots.h"

static bool offer(void *spelling, const char *name, uint64_t ordinal)
{
    (void)ordinal;
    spelling_offer(spelling, name);
    return true;
}

const char *suggestions_find(struct suggestions *suggestions, const struct model *model,
                             struct misspelling misspelling, const char *explanation)
{
    const char *typed = explanation + misspelling.start;
    uint64_t key = text_hash(typed, misspelling.length) + misspelling.slot;
    struct suggestion *suggestion = &suggestions->cache[key % COUNT_OF(suggestions->cache)];
    if (suggestion->key != key) {
        struct spelling spelling = spelling_start(typed, misspelling.length);
        slot_each_name_in_project(model, misspelling.slot, 0, offer, &spelling);
        *suggestion = (struct suggestion){key, spelling.nearest};
    }
    return suggestion->nearest;
}

void suggestions_forget(struct suggestions *suggestions)
{
    memset(suggestions, 0, sizeof *suggestions);
}
