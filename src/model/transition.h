/* The rules by which a switch goes from one case to another. */
#pragma once

#include <stddef.h>

#include "model/tempo.h"

/* The first three are also the values of enum quantize. */
enum leave_at { LEAVE_NOW, LEAVE_ON_BEAT, LEAVE_ON_BAR, LEAVE_AT_END, LEAVE_AT_MARKER };

enum enter_at { ENTER_START, ENTER_SAME, ENTER_RESUME, ENTER_MARKER };

/* Labels or markers, by their ids in NAMES_LABEL. */
struct label_list {
    const uint32_t *ids;
    uint32_t count;
};

/* What one case has of the markers that a rule names. */
struct case_markers {
    bool can_leave;
    /* The marker to enter at lies so many seconds into the case, at its own pitch. This is negative
     * if the case has none. */
    double entry;
};

struct transition_rule {
    struct label_list from, to; /* An empty list stands for any label, and for having none. */
    enum leave_at at;
    struct label_list markers; /* These are for LEAVE_AT_MARKER. */
    uint32_t via;              /* This is the index of a child of the switch, or NO_ID. */
    enum enter_at enter;
    uint32_t entry_marker;
    struct written_time fade;
    bool has_own_fade;
    const struct case_markers *cases; /* Each case has one if the rule names any marker. */
};

/* The switch's children are its cases, and then the nodes of its rules' `via`. */
struct transitions {
    const struct transition_rule *rules;
    uint32_t rule_count, case_count;
};

static inline bool label_list_has(struct label_list list, uint32_t id)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.ids[i] == id)
            return true;
    }
    return false;
}

/* Returns the first rule that fits the change of label, or NULL. */
static inline const struct transition_rule *transitions_find(const struct transitions *transitions,
                                                             uint32_t from, uint32_t to)
{
    for (uint32_t i = 0; i < transitions->rule_count; i++) {
        const struct transition_rule *rule = &transitions->rules[i];
        if ((rule->from.count == 0 || label_list_has(rule->from, from)) &&
            (rule->to.count == 0 || label_list_has(rule->to, to)))
            return rule;
    }
    return NULL;
}
