#include "server/http/oscquery/subtree.h"

#include <stdio.h>
#include <string.h>

#include "control/addresses/table.h"
#include "control/dispatch/walk.h"

/* These limit the addresses of one row. Plays and emitters multiply the project's names, so theirs
 * are listed only while they are few, or if the path picks one. */
enum { ROW_MAX = 65536, PER_OBJECT_ROW_MAX = 256 };

/* This gathers the addresses of one row of the address table. */
struct row_listing {
    struct subtree *subtree;
    const struct address *row;
    struct entry *first, **end;
    uint32_t room;
};

static void *allocate(struct subtree *subtree, size_t count, size_t size)
{
    void *memory = arena_alloc(&subtree->arena, count, size);
    subtree->has_failed |= !memory;
    return memory;
}

static const char *copy_text(struct subtree *subtree, const char *text)
{
    const char *copy = text ? arena_text(&subtree->arena, text, strlen(text)) : NULL;
    subtree->has_failed |= text && !copy;
    return copy;
}

static void copy_texts(struct subtree *subtree, struct description *description,
                       const struct model *model)
{
    uint32_t count = description->choice_count;
    const char **words = count > 0 ? allocate(subtree, count, sizeof *words) : NULL;
    for (uint32_t i = 0; words && i < count; i++)
        words[i] = copy_text(subtree, description_choice(description, model, i));
    description->words = words;
    description->unit = copy_text(subtree, description->unit);
}

static bool is_listed_row(void *listing, const struct address *row)
{
    return row == ((const struct row_listing *)listing)->row;
}

static void add_entry(void *context, struct call *call)
{
    struct row_listing *listing = context;
    struct subtree *subtree = listing->subtree;
    struct entry *entry = listing->room > 0 ? allocate(subtree, 1, sizeof *entry) : NULL;
    if (!entry) {
        delivery_refuse(call->delivery, "", ERROR_LIMIT, ""); /* A refusal ends the walk. */
        return;
    }
    listing->room--;
    entry->description = describe(call);
    if (entry->description.is_redundant)
        return;
    copy_texts(subtree, &entry->description, call->model);
    entry->address = copy_text(subtree, call->address);
    entry->help = listing->row->help;
    entry->needs_value = entry->description.is_readable && call->command.scope != SCOPE_LISTENER;
    *listing->end = entry;
    listing->end = &entry->next;
}

static uint32_t room_for(const struct address *row, const char *path)
{
    bool is_per_object = strstr(row->shape, "<play>") || strstr(row->shape, "<emitter>");
    bool picks_one = path[0] && strchr(path + 1, '/');
    return is_per_object && !picks_one ? PER_OBJECT_ROW_MAX : ROW_MAX;
}

static void list_addresses(struct subtree *subtree, struct control *control, const char *path)
{
    char below[PATTERN_BYTES];
    snprintf(below, sizeof below, "%s//*", path);
    struct entry **end = &subtree->first;
    for (const struct address *row = addresses; row < addresses + address_count; row++) {
        struct row_listing listing = {subtree, row, NULL, &listing.first, room_for(row, path)};
        struct walk_visitor visitor = {&listing, is_listed_row, add_entry,
                                       .needs_literal_verbs = false};
        bool is_whole = (!path[0] || walk_addresses(control_dispatcher(control), path, &visitor)) &&
                        walk_addresses(control_dispatcher(control), below, &visitor);
        subtree->is_partial |= listing.room == 0;
        if (is_whole && listing.first) {
            *end = listing.first;
            end = listing.end;
        }
    }
}

/* The queries go one by one, so that the engine can spread them over its blocks. */
void subtree_begin(struct subtree *subtree, struct control *control, const struct client *client,
                   const char *path)
{
    list_addresses(subtree, control, path);
    subtree->awaited = subtree->has_failed ? NULL : subtree->first;
    for (const struct entry *entry = subtree->awaited; entry; entry = entry->next) {
        if (entry->description.is_readable)
            dispatch_for(control_dispatcher(control), client, REQUESTER_SUBSCRIPTION, AT_ONCE,
                         entry->address);
    }
    dispatch_for(control_dispatcher(control), client, REQUESTER_SUBSCRIPTION, AT_ONCE, "/sync");
}

static void copy_value(struct subtree *subtree, struct entry *entry,
                       const struct osc_message *reply)
{
    size_t count = strlen(entry->description.types);
    struct osc_argument *value =
        reply->count >= count ? allocate(subtree, count, sizeof *value) : NULL;
    for (size_t i = 0; value && i < count; i++) {
        value[i] = reply->arguments[i];
        value[i].text = copy_text(subtree, value[i].text);
    }
    entry->value = value;
}

/* Replies come in the order of the queries, but some queries get none. */
bool subtree_take_reply(struct subtree *subtree, const struct osc_message *reply)
{
    struct entry *entry = subtree->awaited;
    while (entry &&
           !(entry->description.is_readable && strcmp(entry->address, reply->address) == 0))
        entry = entry->next;
    if (entry) {
        copy_value(subtree, entry, reply);
        subtree->awaited = entry->next;
    }
    return strcmp(reply->address, "/synced") == 0;
}

void subtree_free(struct subtree *subtree)
{
    arena_free(&subtree->arena);
}
