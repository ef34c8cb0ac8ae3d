#include "server/http/survey.h"

#include <stdio.h>
#include <string.h>

#include "control/addresses/table.h"
#include "control/dispatch/walk.h"

/* The most addresses of one row. Plays and emitters multiply the project's names, so theirs are
 * listed only while they are few, or if the path picks one. */
enum { FAMILY_MAX = 65536, CROWD_MAX = 256 };

/* The addresses of one row. */
struct family {
    struct survey *survey;
    const struct address *row;
    struct entry *first, **end;
    uint32_t room;
};

static void *allocate(struct survey *survey, size_t count, size_t size)
{
    void *memory = arena_alloc(&survey->arena, count, size);
    survey->has_failed |= !memory;
    return memory;
}

static const char *copy_text(struct survey *survey, const char *text)
{
    const char *copy = text ? arena_text(&survey->arena, text, strlen(text)) : NULL;
    survey->has_failed |= text && !copy;
    return copy;
}

static void copy_texts(struct survey *survey, struct description *description,
                       const struct model *model)
{
    uint32_t count = description->choice_count;
    const char **words = count > 0 ? allocate(survey, count, sizeof *words) : NULL;
    for (uint32_t i = 0; words && i < count; i++)
        words[i] = copy_text(survey, description_choice(description, model, i));
    description->words = words;
    description->unit = copy_text(survey, description->unit);
}

static bool is_of_family(void *family, const struct address *row)
{
    return row == ((const struct family *)family)->row;
}

static void add_entry(void *context, struct call *call)
{
    struct family *family = context;
    struct survey *survey = family->survey;
    struct entry *entry = family->room > 0 ? allocate(survey, 1, sizeof *entry) : NULL;
    if (!entry) {
        delivery_refuse(call->delivery, "", ERROR_LIMIT, ""); /* which ends the walk */
        return;
    }
    family->room--;
    entry->description = describe(call);
    if (entry->description.is_redundant)
        return;
    copy_texts(survey, &entry->description, call->model);
    entry->address = copy_text(survey, call->address);
    entry->help = family->row->help;
    entry->needs_value = entry->description.is_readable && call->command.scope != SCOPE_LISTENER;
    *family->end = entry;
    family->end = &entry->next;
}

static uint32_t room_for(const struct address *row, const char *path)
{
    bool is_of_crowd = strstr(row->shape, "<play>") || strstr(row->shape, "<emitter>");
    bool picks_one = path[0] && strchr(path + 1, '/');
    return is_of_crowd && !picks_one ? CROWD_MAX : FAMILY_MAX;
}

static void list_addresses(struct survey *survey, struct control *control, const char *path)
{
    char below[PATTERN_BYTES];
    snprintf(below, sizeof below, "%s//*", path);
    struct entry **end = &survey->first;
    for (const struct address *row = addresses; row < addresses + address_count; row++) {
        struct family family = {survey, row, NULL, &family.first, room_for(row, path)};
        struct walk_visitor visitor = {&family, is_of_family, add_entry,
                                       .needs_literal_verbs = false};
        bool is_whole = (!path[0] || walk_addresses(control_dispatcher(control), path, &visitor)) &&
                        walk_addresses(control_dispatcher(control), below, &visitor);
        survey->is_partial |= family.room == 0;
        if (is_whole && family.first) {
            *end = family.first;
            end = family.end;
        }
    }
}

/* One by one, so that the engine can spread them over its blocks. */
void survey_begin(struct survey *survey, struct control *control, const struct client *client,
                  const char *path)
{
    list_addresses(survey, control, path);
    survey->awaited = survey->has_failed ? NULL : survey->first;
    for (const struct entry *entry = survey->awaited; entry; entry = entry->next) {
        if (entry->description.is_readable)
            dispatch_for(control_dispatcher(control), client, REQUESTER_SUBSCRIPTION, AT_ONCE,
                         entry->address);
    }
    dispatch_for(control_dispatcher(control), client, REQUESTER_SUBSCRIPTION, AT_ONCE, "/sync");
}

static void copy_value(struct survey *survey, struct entry *entry, const struct osc_message *reply)
{
    size_t count = strlen(entry->description.types);
    struct osc_argument *value =
        reply->count >= count ? allocate(survey, count, sizeof *value) : NULL;
    for (size_t i = 0; value && i < count; i++) {
        value[i] = reply->arguments[i];
        value[i].text = copy_text(survey, value[i].text);
    }
    entry->value = value;
}

/* Replies come in the order of the queries, but some queries get none. */
bool survey_hear(struct survey *survey, const struct osc_message *reply)
{
    struct entry *entry = survey->awaited;
    while (entry &&
           !(entry->description.is_readable && strcmp(entry->address, reply->address) == 0))
        entry = entry->next;
    if (entry) {
        copy_value(survey, entry, reply);
        survey->awaited = entry->next;
    }
    return strcmp(reply->address, "/synced") == 0;
}

void survey_free(struct survey *survey)
{
    arena_free(&survey->arena);
}
