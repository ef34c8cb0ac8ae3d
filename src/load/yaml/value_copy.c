#include "load/yaml/value_copy.h"

static const char *text_copy(struct arena *arena, const char *text)
{
    return text ? arena_text(arena, text, strlen(text)) : NULL;
}

const struct value *value_copy(struct arena *arena, const struct value *value,
                               const struct input_file *file)
{
    struct value *copy = ARENA_NEW(arena, struct value, 1);
    *copy = *value;
    copy->location.file = file;
    if (value->type == VALUE_TEXT) {
        copy->text = text_copy(arena, value->text);
        copy->uncomposed = text_copy(arena, value->uncomposed);
    } else if (value->type == VALUE_LIST) {
        const struct value **items = ARENA_NEW(arena, const struct value *, value->count);
        for (uint32_t i = 0; i < value->count; i++)
            items[i] = value_copy(arena, value->items[i], file);
        copy->items = items;
    } else if (value->type == VALUE_MAP) {
        struct entry *entries = ARENA_NEW(arena, struct entry, value->count);
        for (uint32_t i = 0; i < value->count; i++)
            entries[i] = entry_copy(arena, value->entries[i], file);
        copy->entries = entries;
    }
    return copy;
}

struct entry entry_copy(struct arena *arena, struct entry entry, const struct input_file *file)
{
    return (struct entry){value_copy(arena, entry.key, file), value_copy(arena, entry.value, file),
                          entry.merged};
}

const struct input_file *input_file_copy(struct arena *arena, const struct input_file *file)
{
    struct input_file *copy = ARENA_NEW(arena, struct input_file, 1);
    *copy = *file;
    copy->display_path = text_copy(arena, file->display_path);
    copy->path = text_copy(arena, file->path);
    return copy;
}
