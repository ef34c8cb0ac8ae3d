#include "control/queue/handles.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "base/text.h"

enum { EXPECTED_HANDLES = 32768 };

void handles_init(struct handles *handles, struct arena *arena, uint32_t first_key,
                  uint32_t key_count)
{
    *handles = (struct handles){.first_key = first_key, .key_count = key_count};
    list_init(&handles->all);
    table_init(&handles->by_name, arena, EXPECTED_HANDLES);
    table_init(&handles->by_key, arena, EXPECTED_HANDLES);
}

void handles_free(struct handles *handles)
{
    LIST_EACH(struct handle, handle, &handles->all, link)
        free(handle);
}

struct handle *handles_find(const struct handles *handles, const char *name, size_t length)
{
    struct table_entry *entry = table_find(&handles->by_name, text_hash(name, length));
    while (entry && !text_equals(((struct handle *)entry)->name, name, length))
        entry = table_find_next(entry);
    return (struct handle *)entry;
}

struct handle *handles_with_key(const struct handles *handles, uint32_t key)
{
    struct table_entry *entry = table_find(&handles->by_key, key);
    return entry ? CONTAINER_OF(entry, struct handle, by_key) : NULL;
}

static uint32_t add(struct handles *handles, uint32_t key, const char *name, size_t length)
{
    struct handle *handle = calloc(1, sizeof *handle + length + 1);
    if (!handle)
        return NO_ID;
    memcpy(handle->name, name, length);
    handle->holds = 1;
    handle->event = NO_ID;
    handle->serial = handles->added++;
    table_add(&handles->by_name, &handle->by_name, text_hash(name, length));
    table_add(&handles->by_key, &handle->by_key, key);
    list_append(&handles->all, &handle->link);
    handles->count++;
    return key;
}

uint32_t handles_hold_name(struct handles *handles, const char *name, size_t length)
{
    struct handle *handle = handles_find(handles, name, length);
    if (handle) {
        handle->holds++;
        return (uint32_t)handle->by_key.key;
    }
    if (handles->count == handles->key_count)
        return NO_ID;
    /* Keys go round, so one that has just been freed does not at once mean something else. */
    do
        handles->last_index = (handles->last_index + 1) % handles->key_count;
    while (handles_with_key(handles, handles->first_key + handles->last_index));
    return add(handles, handles->first_key + handles->last_index, name, length);
}

uint32_t handles_hold(struct handles *handles, uint32_t key)
{
    struct handle *handle = handles_with_key(handles, key);
    if (handle) {
        handle->holds++;
        return key;
    }
    char name[16];
    return add(handles, key, name, (size_t)snprintf(name, sizeof name, "~%u", key));
}

/* A name that no other play has is held at most twice: by this play, and by its post. */
void handles_hold_for_play(struct handles *handles, uint32_t key, uint32_t event)
{
    struct handle *handle = handles_with_key(handles, handles_hold(handles, key));
    if (!handle || handle->event == event)
        return;
    bool is_only_play = handle->holds <= 2 && handle->event == NO_ID;
    handle->event = is_only_play ? event : NO_ID;
}

void handles_release(struct handles *handles, uint32_t key)
{
    struct handle *handle = handles_with_key(handles, key);
    if (!handle || --handle->holds > 0)
        return;
    table_remove(&handles->by_name, &handle->by_name);
    table_remove(&handles->by_key, &handle->by_key);
    list_remove(&handle->link);
    handles->count--;
    free(handle);
}

const char *handles_name(const struct handles *handles, uint32_t key)
{
    const struct handle *handle = handles_with_key(handles, key);
    return handle ? handle->name : "";
}
