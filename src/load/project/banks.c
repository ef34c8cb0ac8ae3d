#include "load/project/banks.h"

#include "load/project/project_file.h"
#include "load/schema/schema.h"
#include "load/space/map_check.h"
#include "model/banks.h"

static struct bank_def *def_of(const struct loader *loader, uint32_t bank)
{
    return (struct bank_def *)model_definition(loader->model, NAMES_BANK, bank);
}

void banks_declare(struct definitions *definitions)
{
    struct loader *loader = definitions->loader;
    const struct symbol_table *banks = &loader->tables[TABLE_BANKS];
    for (uint32_t i = 0; i < banks->names.count; i++) {
        const struct symbol *bank = symbol_at(banks, i);
        struct bank_def *def = bank->definition;
        const struct value *includes = bank->body;
        bool has_good_keys = true;
        if (includes->type == VALUE_MAP) {
            has_good_keys = schema_read(loader->yaml, includes, bank_fields, def);
            includes = value_get(includes, "include");
        }
        if (value_item_count(includes) == 0 && has_good_keys)
            mistake(loader->yaml, bank->location, "the bank \"%s\" needs at least one file",
                    bank->name);
        def->order = i;
        /* A bank with no name has been refused, and would pass for the main project. */
        if (bank->id != MAIN_PROJECT)
            project_bank_load(definitions, bank->id, includes);
    }
}

void banks_list_contents(struct loader *loader)
{
    struct symbol *const *symbols = loader->symbols.items;
    struct array *events =
        SCRATCH_NEW(loader->yaml, struct array, loader->model->names[NAMES_BANK].count);
    for (uint32_t i = 0; i < loader->symbols.count; i++) {
        const struct symbol *symbol = symbols[i];
        if (symbol->bank == MAIN_PROJECT)
            continue;
        struct bank_def *def = def_of(loader, symbol->bank);
        def->has_map |= symbol->type == SYMBOL_ZONE || symbol->type == SYMBOL_PORTAL;
        if (symbol->type != SYMBOL_EVENT)
            continue;
        struct array *list = &events[symbol->bank];
        *ARRAY_PUSH(list, &loader->model->storage->arena, uint32_t) = symbol->id;
        def->events = list->items;
        def->event_count = list->count;
    }
}

static void refuse(struct loader *loader, const struct bank_fault *fault)
{
    if (fault->bank == MAIN_PROJECT)
        longjmp(loader->yaml->out_of_memory, 1);
    const char *name = model_name(loader->model, NAMES_BANK, fault->bank);
    mistake(loader->yaml, symbol_find(loader, TABLE_BANKS, name)->location, "%s", fault->text);
}

static void build_main_map(struct loader *loader)
{
    struct bank_fault fault;
    if (!map_build(loader->model, &fault))
        refuse(loader, &fault);
}

static void release_model(void *model)
{
    model_release(model);
}

static void check_map_of(struct loader *loader, uint32_t bank)
{
    struct bank_fault fault;
    const struct model *with_bank = banks_set_loaded(loader->model, bank, true, &fault);
    if (!with_bank) {
        refuse(loader, &fault);
        return;
    }
    loader->yaml->borrowed = (void *)with_bank;
    loader->yaml->give_back = release_model;
    map_check(loader, with_bank, bank);
    loader->yaml->borrowed = NULL;
    model_release(with_bank);
}

void banks_check_maps(struct loader *loader)
{
    const struct symbol_table *banks = &loader->tables[TABLE_BANKS];
    build_main_map(loader);
    map_check(loader, loader->model, MAIN_PROJECT);
    for (uint32_t i = 0; i < banks->names.count; i++) {
        if (((const struct bank_def *)symbol_at(banks, i)->definition)->has_map)
            check_map_of(loader, symbol_at(banks, i)->id);
    }
}

/* A reload refuses the mistakes of any bank, unless a /define had broken that one before. */
static bool may_be_broken(const struct loader *loader, uint32_t bank)
{
    const struct model *previous = loader->options->previous;
    const struct bank_def *old = previous ? model_definition(previous, NAMES_BANK, bank) : NULL;
    if (!old || model_has_loaded(previous, bank))
        return false;
    return loader->options->mode == LOAD_DEFINITION ||
           (loader->options->mode == LOAD_FROM_DISK && old->fault);
}

struct mistake_sorter {
    struct loader *loader;
    bool has_bank_mistake, has_other_mistake;
};

static bool take_mistake(void *context, const struct input_file *file, const char *line)
{
    struct mistake_sorter *sorter = context;
    struct loader *loader = sorter->loader;
    sorter->has_other_mistake = !may_be_broken(loader, file->bank);
    if (sorter->has_other_mistake)
        return false;
    sorter->has_bank_mistake = true;
    if (!def_of(loader, file->bank)->fault)
        def_of(loader, file->bank)->fault = loader_keep_text(loader, line);
    return true;
}

bool banks_take_mistakes(struct loader *loader)
{
    struct mistake_sorter sorter = {.loader = loader};
    diagnostics_each_mistake(&loader->yaml->diagnostics, take_mistake, &sorter);
    return sorter.has_bank_mistake && !sorter.has_other_mistake &&
           loader->yaml->value_count <= MAX_PROJECT_VALUES;
}

const struct model *banks_load(struct loader *loader)
{
    const struct load_options *options = loader->options;
    bool is_whole = mistake_count(loader->yaml) == 0;
    struct bank_fault fault;
    if (!loader->model->map_storage)
        build_main_map(loader);
    /* The banks that a /reset would load must fit together, whichever are loaded now. */
    const struct model *model = banks_inherit(loader->model, NULL, &fault);
    if ((model || !is_whole) && options->previous && options->mode != LOAD_NO_DEFINITIONS) {
        model_release(model);
        model = banks_inherit(loader->model, options->previous, &fault);
    }
    if (!model)
        refuse(loader, &fault);
    return model;
}
