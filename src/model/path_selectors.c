#include "model/path_selectors.h"

struct label_indexes combination_split(const struct path_selectors *selectors, uint32_t combination)
{
    struct label_indexes indexes = {{0}};
    for (uint32_t i = selectors->count; i-- > 0;) {
        uint32_t choices = selectors->defs[i]->label_count + 1;
        indexes.of[i] = combination % choices;
        combination /= choices;
    }
    return indexes;
}

uint32_t combination_join(const struct path_selectors *selectors, struct label_indexes indexes)
{
    uint32_t combination = 0;
    for (uint32_t i = 0; i < selectors->count; i++)
        combination = combination * (selectors->defs[i]->label_count + 1) + indexes.of[i];
    return combination;
}

struct tried_combinations combination_tried(const struct path_selectors *selectors,
                                            uint32_t combination)
{
    struct label_indexes own = combination_split(selectors, combination), fallback = own;
    for (uint32_t i = 0; i < selectors->count; i++) {
        const struct variable_def *def = selectors->defs[i];
        if (def->fallback != NO_ID)
            fallback.of[i] = variable_label_index(def, def->fallback);
        if (fallback.of[i] == def->label_count)
            return (struct tried_combinations){NO_ID, NO_ID};
        if (own.of[i] == def->label_count)
            own.of[i] = fallback.of[i];
    }
    return (struct tried_combinations){combination_join(selectors, own),
                                       combination_join(selectors, fallback)};
}
