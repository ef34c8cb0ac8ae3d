#include "load/music/transitions.h"

#include "load/music/markers.h"
#include "load/schema/field_rows.h"
#include "load/schema/schema.h"
#include "load/variables/variable_use.h"

#define DEFAULT_FADE_SECONDS 0.01

static const struct value_form marker_choice_form = {FORM_MAP, .name = "marker_choice",
                                                     TABLES(marker_choice_fields)};

const struct field transition_fields[] = {
    {"from", DEFAULT("any"), .form = &texts_form, .help = "The labels that the rule leaves."},
    {"to", DEFAULT("any"), .form = &texts_form, .help = "The labels that the rule goes to."},
    {"at", WORDS("now", "beat", "bar", "end"), DEFAULT("now"),
     .form = ONE_OF(&word_form, &marker_choice_form),
     .help = "When to leave the old case: a word, or {marker: names}."},
    {"via", .form = &node_form,
     .help = "A node that plays between the two cases. It must end by itself."},
    {"enter", WORDS("start", "same", "resume"), DEFAULT("start"),
     .form = ONE_OF(&word_form, &marker_choice_form),
     .help = "Where the new case begins: a word, or {marker: name}."},
    {"fade", DURATION, .initial = DEFAULT_FADE_SECONDS, .form = &number_form,
     .help = "How long the old case takes to fade out. 0 is an exact splice."},
    {0},
};

const struct field marker_choice_fields[] = {
    {"marker", .required = true, .form = &texts_form,
     .help = "A marker on a timeline in the case. To leave at, it may be a list."},
    {0},
};

static const struct value *via_of(const struct value *rule)
{
    const struct value *via = value_get(rule, "via");
    return value_is_given(via) ? via : NULL;
}

void transitions_list_vias(struct loader *loader, const struct value *list, struct array *children)
{
    for (uint32_t i = 0; i < value_item_count(list); i++) {
        const struct value *via = via_of(value_item(list, i));
        if (via)
            *SCRATCH_PUSH(loader->yaml, children, const struct value *) = via;
    }
}

/* Reading */

static bool means_any_label(const struct symbol *selector, const struct value *value)
{
    return value_is_word(value, "any") &&
           names_find(&selector->labels, value->text, strlen(value->text)) == NO_ID;
}

static struct label_list read_labels(struct loader *loader, const struct symbol *selector,
                                     const struct value *list)
{
    if (!list || !selector || means_any_label(selector, list))
        return (struct label_list){0};
    uint32_t count = value_item_count(list), *ids = MODEL_NEW(loader, uint32_t, count);
    if (count == 0)
        mistake(loader->yaml, list->location, "at least one label is needed");
    for (uint32_t i = 0; i < count; i++)
        ids[i] = variable_read_label(loader, selector, value_item(list, i));
    return (struct label_list){ids, count};
}

/* Reads {marker: names}. */
static struct label_list read_markers(struct loader *loader, const struct value *map)
{
    const struct value *list = value_get(map, "marker");
    uint32_t count = value_item_count(list), *ids = MODEL_NEW(loader, uint32_t, count);
    if (schema_read(loader->yaml, map, marker_choice_fields, NULL) && count == 0)
        mistake(loader->yaml, list->location, "at least one marker is needed");
    for (uint32_t i = 0; i < count; i++) {
        const char *name = name_read(loader->yaml, value_item(list, i), "marker", false);
        ids[i] = name ? loader_intern(loader, NAMES_LABEL, name) : NO_ID;
    }
    return (struct label_list){ids, count};
}

static void read_leaving(struct loader *loader, const struct value *map,
                         struct transition_rule *rule)
{
    const struct value *at = value_get(map, "at");
    unsigned word = LEAVE_AT_MARKER;
    if (value_is(at, VALUE_MAP))
        rule->markers = read_markers(loader, at);
    else if (!schema_word(loader->yaml, map, transition_fields, "at", &word))
        return;
    rule->at = word;
    if (rule->at == LEAVE_ON_BEAT || rule->at == LEAVE_ON_BAR)
        loader->current->prefers_grid = at->location;
}

static void read_entering(struct loader *loader, const struct value *map,
                          struct transition_rule *rule)
{
    const struct value *enter = value_get(map, "enter");
    unsigned word = 0;
    if (!value_is(enter, VALUE_MAP)) {
        if (schema_word(loader->yaml, map, transition_fields, "enter", &word))
            rule->enter = word;
        return;
    }
    struct label_list markers = read_markers(loader, enter);
    if (markers.count > 1)
        mistake(loader->yaml, enter->location, "a case can be entered at only one marker");
    rule->enter = ENTER_MARKER;
    rule->entry_marker = markers.count > 0 ? markers.ids[0] : NO_ID;
}

static struct transition_rule read_rule(struct loader *loader, const struct value *map,
                                        const struct symbol *selector)
{
    struct transition_rule rule = {.via = NO_ID, .fade.count = DEFAULT_FADE_SECONDS};
    if (map->is_null)
        value_refuse(loader->yaml, map, "a rule, as in {at: bar}");
    schema_read(loader->yaml, map, transition_fields, NULL);
    rule.from = read_labels(loader, selector, value_get(map, "from"));
    rule.to = read_labels(loader, selector, value_get(map, "to"));
    read_leaving(loader, map, &rule);
    read_entering(loader, map, &rule);
    rule.has_own_fade = number_read_written_time(loader->yaml, value_get(map, "fade"),
                                                 field_find(transition_fields, "fade"), &rule.fade);
    return rule;
}

const struct transitions *transitions_read(struct loader *loader, const struct value *list,
                                           const struct symbol *selector, uint32_t child_count)
{
    uint32_t count = value_item_count(list), case_count = child_count;
    struct transition_rule *rules = MODEL_NEW(loader, struct transition_rule, count);
    for (uint32_t i = 0; i < count; i++)
        case_count -= via_of(value_item(list, i)) != NULL;
    for (uint32_t i = 0, next_via = case_count; i < count; i++) {
        rules[i] = read_rule(loader, value_item(list, i), selector);
        if (via_of(value_item(list, i)))
            rules[i].via = next_via++;
    }
    struct transitions *transitions = MODEL_NEW(loader, struct transitions, 1);
    *transitions = (struct transitions){rules, count, case_count};
    return transitions;
}

/* Finishing */

static bool plays_case(const struct node_def *node, struct label_list labels, uint32_t index)
{
    for (uint32_t i = 0; i < labels.count; i++) {
        if (switch_case_for(node, labels.ids[i]) == index)
            return true;
    }
    return labels.count == 0;
}

/* Returns a struct found_marker for each marker of the cases that the labels play. */
static struct array markers_of_cases(struct loader *loader, const struct node_def *node,
                                     struct label_list labels, struct location location)
{
    struct array found = {0};
    for (uint32_t i = 0; i < switch_case_count(node); i++) {
        if (plays_case(node, labels, i))
            markers_find(loader, node->children[i], location, &found);
    }
    return found;
}

/* What a lost member had is not known, so a rule may rely on anything in it. */
static bool plays_lost_member(const struct node_def *node, struct label_list labels)
{
    for (uint32_t i = 0; i < switch_case_count(node); i++) {
        if (plays_case(node, labels, i) && node->children[i]->subtree.has_lost_member)
            return true;
    }
    return false;
}

static void check_markers(struct loader *loader, const struct node_def *node,
                          const struct transition_rule *rule, const struct value *map)
{
    const struct value *names = value_get(value_get(map, "at"), "marker");
    const struct value *name = value_get(value_get(map, "enter"), "marker");
    if (rule->at == LEAVE_AT_MARKER && !plays_lost_member(node, rule->from)) {
        struct array found = markers_of_cases(loader, node, rule->from, names->location);
        for (uint32_t i = 0; i < rule->markers.count; i++) {
            if (!markers_lookup(&found, rule->markers.ids[i]))
                markers_refuse(loader, &found, value_item(names, i), "leaves");
        }
    }
    if (rule->enter == ENTER_MARKER && !plays_lost_member(node, rule->to)) {
        struct array found = markers_of_cases(loader, node, rule->to, name->location);
        const struct found_marker *marker = markers_lookup(&found, rule->entry_marker);
        if (!marker)
            markers_refuse(loader, &found, value_item(name, 0), "enters");
        else if (marker->seconds < 0)
            mistake(
                loader->yaml, name->location,
                "a case can be entered only on a timeline that starts with it, and \"%s\" is on "
                "a later one",
                value_item(name, 0)->text);
    }
}

/* After a `via` any case may follow, so all of them are searched. */
static const struct case_markers *place_markers(struct loader *loader, const struct node_def *node,
                                                const struct transition_rule *rule,
                                                struct location location)
{
    struct case_markers *cases = MODEL_NEW(loader, struct case_markers, switch_case_count(node));
    for (uint32_t i = 0; i < switch_case_count(node); i++) {
        struct array found = {0};
        markers_find(loader, node->children[i], location, &found);
        for (uint32_t j = 0; j < rule->markers.count; j++)
            cases[i].can_leave |= markers_lookup(&found, rule->markers.ids[j]) != NULL;
        const struct found_marker *entry =
            rule->enter == ENTER_MARKER ? markers_lookup(&found, rule->entry_marker) : NULL;
        cases[i].entry = entry ? entry->seconds : -1;
    }
    return cases;
}

static void check_fade(struct loader *loader, const struct node_def *node,
                       const struct transition_rule *rule, const struct value *fade)
{
    for (uint32_t i = 0; i < switch_case_count(node); i++) {
        uint32_t label = node->switch_.labels[i];
        struct subtree_facts facts = node->children[i]->subtree;
        if (!plays_case(node, rule->from, i) || facts.has_tempo || facts.has_lost_member)
            continue;
        mistake(loader->yaml, fade->location,
                "\"%s\" needs a tempo, and neither the switch nor the case \"%s\" has one",
                fade->text,
                label == NO_ID ? "default" : model_name(loader->model, NAMES_LABEL, label));
        return;
    }
}

static void finish_rule(struct loader *loader, const struct node_def *node,
                        struct transition_rule *rule, const struct value *map, bool has_tempo)
{
    if (rule->via != NO_ID && node->children[rule->via]->subtree.endless)
        mistake(loader->yaml, via_of(map)->location, "a via must end by itself, but this may not");
    if (rule->fade.unit != TIME_IN_SECONDS && !has_tempo)
        check_fade(loader, node, rule, value_get(map, "fade"));
    if (rule->at != LEAVE_AT_MARKER && rule->enter != ENTER_MARKER)
        return;
    check_markers(loader, node, rule, map);
    rule->cases = place_markers(loader, node, rule, map->location);
}

/* The members of a family share what was read, so the rules are copied. */
void transitions_finish(struct loader *loader, struct node_def *node, const struct value *list,
                        bool has_tempo)
{
    const struct transitions *read = node->switch_.transitions;
    struct transition_rule *rules = MODEL_NEW(loader, struct transition_rule, read->rule_count);
    struct transitions *finished = MODEL_NEW(loader, struct transitions, 1);
    *finished = (struct transitions){rules, read->rule_count, read->case_count};
    for (uint32_t i = 0; i < read->rule_count; i++) {
        rules[i] = read->rules[i];
        finish_rule(loader, node, &rules[i], value_item(list, i), has_tempo);
    }
    node->switch_.transitions = finished;
}
