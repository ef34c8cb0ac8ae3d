#include "foleyd/check.h"

#include <stdio.h>

#include "assets/page_store.h"
#include "base/macros.h"

/* The bytes that some audio takes: all of it, and the part that is not `preload: false`. */
struct audio_size {
    size_t used, preloadable;
};

static void count_bank(struct page_store *store, const struct model *model, uint32_t bank,
                       int change)
{
    const struct bank_def *def = model_definition(model, NAMES_BANK, bank);
    uint32_t count = def ? def->event_count : model->names[NAMES_EVENT].count;
    for (uint32_t i = 0; i < count; i++) {
        const struct event_def *event = model_event_in(model, bank, def ? def->events[i] : i);
        if (event)
            page_store_count_user(store, event->audio, PRELOAD_AUTO, change);
    }
}

static struct audio_size size_in(const struct page_store *store)
{
    return (struct audio_size){store->used_bytes, store->preloadable_bytes};
}

static double mib(size_t bytes)
{
    return (double)bytes / (1 << 20);
}

static void print_size(struct audio_size size)
{
    printf("%.1f MiB", mib(size.used));
    if (size.preloadable < size.used)
        printf(" (%.1f of it only at first use)", mib(size.used - size.preloadable));
}

static const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

/* A clip that the main project has too adds nothing. */
static void print_bank(struct page_store *store, const struct model *model, uint32_t bank)
{
    const struct bank_def *def = model_definition(model, NAMES_BANK, bank);
    struct audio_size before = size_in(store);
    count_bank(store, model, bank, 1);
    printf("Bank %s: %u event%s, ", model_name(model, NAMES_BANK, bank), def->event_count,
           plural(def->event_count));
    size_t added = store->used_bytes - before.used;
    print_size(
        (struct audio_size){added, MIN(store->preloadable_bytes - before.preloadable, added)});
    printf(" more%s.\n", def->is_loaded_at_start ? ", loaded at the start" : "");
    count_bank(store, model, bank, -1);
}

static void print_start(struct page_store *store, const struct model *model)
{
    for (uint32_t bank = MAIN_PROJECT + 1; bank < model->names[NAMES_BANK].count; bank++) {
        if (model_has_loaded(model, bank))
            count_bank(store, model, bank, 1);
    }
    if (store->preloadable_bytes > (size_t)model->settings.memory << 20)
        puts("That does not fit at the start, so clips are read as they are needed.");
    for (uint32_t bank = 0; bank < model->names[NAMES_BANK].count; bank++) {
        if (model_has_loaded(model, bank))
            count_bank(store, model, bank, -1);
    }
}

void check_print_summary(const struct model *model)
{
    uint32_t events = 0, files = model_count(model, NAMES_CLIP);
    for (uint32_t id = 0; id < model->names[NAMES_EVENT].count; id++)
        events += model_namesakes(model, id) != NULL;
    printf("No mistakes: %u event%s, %u audio file%s.\n", events, plural(events), files,
           plural(files));

    /* A store that is never asked to read only counts. */
    struct page_store store;
    page_store_init(&store, NULL, (struct store_clock){0});
    count_bank(&store, model, MAIN_PROJECT, 1);
    printf("Audio in memory: ");
    print_size(size_in(&store));
    printf(", with a budget of %u MiB.\n", model->settings.memory);
    for (uint32_t bank = MAIN_PROJECT + 1; bank < model->names[NAMES_BANK].count; bank++)
        print_bank(&store, model, bank);
    print_start(&store, model);
    page_store_free(&store);
}
