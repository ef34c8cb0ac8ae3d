#include "load/audio/lost_members.h"

static bool has_family(const struct loader *loader, uint32_t bank, const char *name)
{
    const struct symbol_table *families = &loader->tables[TABLE_FAMILIES];
    for (uint32_t i = 0; i < families->names.count; i++) {
        const struct symbol *family = symbol_at(families, i);
        if ((family->bank == bank || family->bank == MAIN_PROJECT) &&
            strncmp(name, family->name, strlen(family->name) - 1) == 0)
            return true;
    }
    return false;
}

bool lost_member_skip(struct loader *loader, const struct value *name)
{
    if (!loader->files->record->skips_missing || !value_is(name, VALUE_TEXT))
        return false;
    uint32_t bank = name->location.file->bank;
    if (symbol_find_in_bank(loader, TABLE_EVENTS, bank, name->text) ||
        symbol_find_in_bank(loader, TABLE_EVENTS, MAIN_PROJECT, name->text) ||
        name_fault(name->text, strlen(name->text), true) || !has_family(loader, bank, name->text))
        return false;
    warning(loader->yaml, name->location, "the event \"%s\" has no file, so it is skipped",
            name->text);
    return true;
}

uint32_t event_id_even_if_lost(struct loader *loader, const struct value *name)
{
    return lost_member_skip(loader, name) ? loader_intern(loader, NAMES_EVENT, name->text)
                                          : symbol_id_of(loader, name, SYMBOL_EVENT);
}

void lost_members_note_families(struct loader *loader)
{
    const struct symbol_table *table = &loader->tables[TABLE_FAMILIES];
    uint32_t count = loader->files->record->skips_missing ? table->names.count : 0;
    struct family_prefix *families = MODEL_NEW(loader, struct family_prefix, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct symbol *family = symbol_at(table, i);
        size_t length = strlen(family->name) - 1;
        families[i] = (struct family_prefix){
            memcpy(MODEL_NEW(loader, char, length + 1), family->name, length), family->bank};
    }
    loader->model->families = families;
    loader->model->family_count = count;
}
