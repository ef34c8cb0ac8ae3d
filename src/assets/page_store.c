#include "assets/page_store.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/macros.h"
#include "os/log.h"

enum { SWEEPS_A_SECOND = 8, GROUPS_A_SLICE = 1024 };

struct samples {
    struct list link;
    uint64_t mark; /* Retired samples are freed once the engine is past this mark. */
    alignas(max_align_t) float values[];
};

void page_store_init(struct page_store *store, struct pages *pages, struct store_clock clock)
{
    *store = (struct page_store){pages, clock, .budget = SIZE_MAX};
    open_files_init(&store->files);
    struct list *lists[] = {&store->added,   &store->requested,      &store->due,
                            &store->failed,  &store->unused,         &store->all,
                            &store->retired, &store->counted_groups, &store->outdated_groups};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        list_init(lists[i]);
}

static int64_t now_of(const struct page_store *store)
{
    return atomic_load(store->clock.frame);
}

static size_t size_of(const struct stored_page *stored)
{
    return clip_page_bytes(stored->page->clip);
}

static bool is_preloadable(const struct stored_page *stored)
{
    return stored->uses[PRELOAD_TRUE] > 0 || stored->uses[PRELOAD_AUTO] > 0;
}

static bool is_used(const struct stored_page *stored)
{
    return is_preloadable(stored) || stored->uses[PRELOAD_FALSE] > 0;
}

static bool everything_fits(const struct page_store *store)
{
    return store->preloadable_bytes <= store->budget;
}

/* Making and freeing */

static bool grow_heap(struct heap *heap, uint32_t capacity)
{
    struct heap_entry **entries = realloc(heap->entries, (capacity + 1) * sizeof *entries);
    if (entries)
        heap->entries = entries;
    return entries != NULL;
}

static bool make_room(struct page_store *store)
{
    uint32_t capacity = 2 * store->capacity + 64;
    if (store->count < store->capacity)
        return true;
    if (!grow_heap(&store->unread, capacity) || !grow_heap(&store->cached, capacity))
        return false;
    store->capacity = capacity;
    return true;
}

/* Adds the page to the store's totals, with a `sign` of 1, or takes it out, with -1. */
static void tally(struct page_store *store, const struct stored_page *stored, int sign)
{
    bool takes_memory = stored->state == STORED_READING || stored->state == STORED_READY;
    bool is_unready = stored->state != STORED_READY || stored->page->clip->is_streamed;
    size_t size = (size_t)sign * size_of(stored);
    store->bytes += takes_memory ? size : 0;
    store->reading_bytes += stored->state == STORED_READING ? size : 0;
    store->waiting_bytes += stored->state == STORED_WAITING ? size : 0;
    store->used_bytes += is_used(stored) ? size : 0;
    store->preloadable_bytes += is_preloadable(stored) ? size : 0;
    store->unready_count += is_unready ? (uint32_t)sign : 0;
    store->due_count += stored->is_due ? (uint32_t)sign : 0;
    stored->page->clip->waiting_pages += stored->state == STORED_WAITING ? (uint32_t)sign : 0;
}

/* Takes a page out of its list and the totals, so that it can be changed. Returns NULL if the page
 * is new and memory runs out. */
static struct stored_page *take_out(struct page_store *store, struct page *page)
{
    struct stored_page *stored = page->stored;
    if (stored) {
        list_remove(&stored->link);
        heap_remove(stored->state == STORED_READY ? &store->cached : &store->unread,
                    &stored->entry);
        tally(store, stored, -1);
        return stored;
    }
    stored = make_room(store) ? calloc(1, sizeof *stored) : NULL;
    if (!stored)
        return NULL;
    stored->page = page;
    stored->preloaded_at = PAGE_UNWANTED;
    list_init(&stored->link);
    list_init(&stored->among_added);
    list_append(&store->all, &stored->among_all);
    store->count++;
    atomic_fetch_add(&page->clip->stored_pages, 1);
    clip_retain(page->clip);
    return page->stored = stored;
}

static void free_stored(struct page_store *store, struct stored_page *stored)
{
    struct clip *clip = stored->page->clip;
    stored->page->stored = NULL;
    list_remove(&stored->among_all);
    list_remove(&stored->among_added);
    store->count--;
    free(stored);
    if (atomic_fetch_sub(&clip->stored_pages, 1) == 1)
        open_files_close(&store->files, clip);
    clip_release(clip);
}

/* Puts a page that was taken out where it now belongs, or frees it. */
static void put_back(struct page_store *store, struct stored_page *stored)
{
    enum stored_state state = stored->state;
    if (state == STORED_UNREAD && !is_used(stored)) {
        free_stored(store, stored);
        return;
    }
    tally(store, stored, 1);
    if (state == STORED_UNREAD && is_preloadable(stored) && !stored->has_failed)
        heap_put(&store->unread, &stored->entry, (int64_t)size_of(stored));
    else if (state == STORED_WAITING)
        list_append(stored->is_due && !stored->is_requested ? &store->due : &store->requested,
                    &stored->link);
    else if (state == STORED_FAILED)
        list_append(&store->failed, &stored->link);
    else if (state == STORED_READY && !is_used(stored))
        list_append(&store->unused, &stored->link);
    else if (state == STORED_READY && stored->uses[PRELOAD_TRUE] == 0)
        heap_put(&store->cached, &stored->entry, atomic_load(&stored->page->wanted_at));
}

void page_store_free(struct page_store *store)
{
    LIST_EACH(struct stored_page, stored, &store->all, among_all) {
        take_out(store, stored->page);
        pages_reset(stored->page);
        free(stored->samples);
        free_stored(store, stored);
    }
    LIST_EACH(struct samples, samples, &store->retired, link)
        free(samples);
    free(store->unread.entries);
    free(store->cached.entries);
}

/* Dropping */

/* A page that has not been wanted since this frame may be dropped. */
static int64_t keep_since(const struct page_store *store, int64_t now)
{
    return now - (int64_t)(PAGES_KEEP_SECONDS * store->clock.rate) -
           2 * (int64_t)store->clock.block - PAGES_WANT_SLACK;
}

static bool drop(struct page_store *store, struct stored_page *stored, int64_t since)
{
    if (!pages_withdraw(stored->page, since))
        return false;
    take_out(store, stored->page);
    if (stored->samples) {
        stored->samples->mark = pages_mark(store->pages);
        list_append(&store->retired, &stored->samples->link);
    }
    stored->samples = NULL;
    stored->state = STORED_UNREAD;
    stored->is_requested = false;
    put_back(store, stored);
    return true;
}

static void warn_if_budget_is_too_small(struct page_store *store)
{
    size_t needed = store->bytes;
    for (uint32_t i = 1; i <= store->cached.count; i++) {
        const struct stored_page *stored =
            CONTAINER_OF(store->cached.entries[i], struct stored_page, entry);
        needed -= pages_is_held(stored->page) ? 0 : size_of(stored);
    }
    LIST_EACH(struct stored_page, stored, &store->unused, link)
        needed -= stored->page->clip->is_streamed ? 0 : size_of(stored);
    store->has_warned = needed > store->budget;
    if (store->has_warned)
        log_warning("what is playing or preloaded takes more than the budget of %zu MiB; "
                    "settings.memory sets that",
                    store->budget >> 20);
}

/* The engine does not tell the store of each use, so a key is brought up to date only when its page
 * comes first. */
static void keep_to_budget(struct page_store *store, int64_t now)
{
    int64_t since = keep_since(store, now);
    while (store->bytes > store->budget && heap_least_key(&store->cached) < since) {
        struct heap_entry *entry = heap_first(&store->cached);
        struct stored_page *stored = CONTAINER_OF(entry, struct stored_page, entry);
        int64_t wanted_at = atomic_load(&stored->page->wanted_at);
        if (wanted_at > entry->key)
            heap_put(&store->cached, entry, wanted_at);
        else if (!drop(store, stored, since))
            heap_put(&store->cached, entry, since);
    }
    if (store->bytes > store->budget && !store->has_warned)
        warn_if_budget_is_too_small(store);
}

static void set_state(struct page_store *store, struct stored_page *stored, enum stored_state state)
{
    take_out(store, stored->page);
    stored->state = state;
    put_back(store, stored);
}

static void sweep(struct page_store *store, int64_t now)
{
    int64_t since = keep_since(store, now);
    LIST_EACH(struct stored_page, stored, &store->failed, link) {
        if (!drop(store, stored, since) && stored->retry_at <= now)
            set_state(store, stored, STORED_WAITING);
    }
    /* A page that the project uses was asked for on purpose, perhaps behind many others. */
    LIST_EACH(struct stored_page, stored, &store->requested, link) {
        if (!is_used(stored))
            drop(store, stored, since);
    }
    LIST_EACH(struct stored_page, stored, &store->unused, link)
        drop(store, stored, since);
    keep_to_budget(store, now);
    open_files_trim(&store->files, now - store->clock.rate);
    LIST_EACH(struct samples, samples, &store->retired, link) {
        if (!pages_engine_is_past(store->pages, samples->mark))
            break;
        list_remove(&samples->link);
        free(samples);
    }
}

/* Uses */

/* If memory runs out, the page is read at its first use instead. */
static void add_use(void *store, struct page *page, enum preload preload)
{
    struct stored_page *stored = take_out(store, page);
    if (!stored)
        return;
    stored->uses[preload]++;
    put_back(store, stored);
}

/* A use that a load brings may make its page due. One that a change of labels brings does not. */
static void add_new_use(void *context, struct page *page, enum preload preload)
{
    struct page_store *store = context;
    add_use(store, page, preload);
    struct stored_page *stored = page->stored;
    if (stored && stored->uses[preload] == 1 && preload != PRELOAD_FALSE &&
        stored->state != STORED_READY) {
        list_remove(&stored->among_added);
        list_append(&store->added, &stored->among_added);
    }
}

static void remove_use(void *store, struct page *page, enum preload preload)
{
    if (!page->stored || page->stored->uses[preload] == 0)
        return;
    struct stored_page *stored = take_out(store, page);
    stored->uses[preload]--;
    stored->is_due &= is_preloadable(stored);
    put_back(store, stored);
}

/* A change of language touches every line, so it is taken in slices, and holds up no request. */
static void follow_labels(struct page_store *store)
{
    uint32_t changes = atomic_load(&store->pages->label_changes);
    if (changes != store->label_changes)
        list_prepend_all(store->outdated_groups.previous, &store->counted_groups);
    store->label_changes = changes;
    const struct use_counter counter = {add_use, remove_use, store, &store->counted_groups};
    for (int i = 0; i < GROUPS_A_SLICE && !list_is_empty(&store->outdated_groups); i++) {
        struct list *first = store->outdated_groups.next;
        list_remove(first);
        list_append(&store->counted_groups, first);
        clip_group_recount(CONTAINER_OF(first, struct clip_group, among_conditional), &counter);
    }
}

/* Requests */

static void tell_engine(struct page_store *store)
{
    atomic_store(&store->pages->may_be_missing,
                 store->unready_count > 0 || store->bytes > store->budget);
}

/* Returns false if memory runs out. */
static bool request(struct page_store *store, struct page *page, int64_t preloaded_at)
{
    struct stored_page *stored = take_out(store, page);
    if (!stored)
        return false;
    if (stored->state == STORED_UNREAD) {
        stored->state = STORED_WAITING;
        stored->turn = page->clip->waiting_pages;
        stored->preloaded_at = preloaded_at;
    }
    stored->is_requested = true;
    put_back(store, stored);
    return true;
}

/* The clock is read first. Every request that is old enough for its page to be dropped has then
 * been taken, and is out of the queue. */
void page_store_update(struct page_store *store)
{
    int64_t now = now_of(store);
    for (struct page *page; (page = pages_take_request(store->pages));) {
        if (!request(store, page, PAGE_UNWANTED))
            atomic_store(&page->wanted_at, PAGE_UNWANTED); /* The engine will ask again. */
        clip_release(page->clip);
    }
    follow_labels(store);
    if (now >= store->next_sweep) {
        sweep(store, now);
        store->next_sweep = now + store->clock.rate / SWEEPS_A_SECOND;
    }
    tell_engine(store);
}

bool page_store_is_at_rest(const struct page_store *store)
{
    return list_is_empty(&store->unused) && list_is_empty(&store->failed) &&
           list_is_empty(&store->retired) && store->bytes <= store->budget;
}

/* Preloading */

struct preload_request {
    struct page_store *store;
    size_t bytes; /* All of the group's pages take this much. */
};

static void measure_entry_page(void *context, struct page *page, enum preload preload)
{
    (void)preload;
    struct preload_request *asked = context;
    struct stored_page *stored = page->stored;
    if (stored && stored->measured_in == asked->store->preloads)
        return;
    if (stored)
        stored->measured_in = asked->store->preloads;
    asked->bytes += clip_page_bytes(page->clip);
}

/* A group that can never be whole would push out every other clip, and then its own. */
static void request_entry_page(void *context, struct page *page, enum preload preload)
{
    (void)preload;
    const struct preload_request *asked = context;
    struct page_store *store = asked->store;
    if (asked->bytes > store->budget &&
        store->bytes + store->waiting_bytes + clip_page_bytes(page->clip) > store->budget)
        return;
    int64_t now = now_of(store);
    if (request(store, page, now))
        pages_claim(page, now);
}

void page_store_request(struct page_store *store, const struct clip_group *group)
{
    struct preload_request asked = {.store = store};
    store->preloads++;
    clip_group_each_chosen_page(group, measure_entry_page, &asked);
    clip_group_each_chosen_page(group, request_entry_page, &asked);
    if (asked.bytes <= store->budget || store->has_warned_of_preload)
        return;
    store->has_warned_of_preload = true;
    log_warning("an event of %zu MiB cannot be preloaded whole in the budget of %zu MiB; "
                "settings.memory sets that",
                ROUND_UP(asked.bytes, 1 << 20) >> 20, store->budget >> 20);
}

/* The project's audio */

void page_store_count_user(struct page_store *store, const struct clip_group *group,
                           enum preload preload, int change)
{
    clip_group_count_user(
        group, preload, change,
        &(struct use_counter){add_new_use, remove_use, store, &store->counted_groups});
}

static void make_due(struct page_store *store, struct stored_page *stored)
{
    take_out(store, stored->page);
    pages_claim(stored->page, now_of(store));
    stored->is_due = true;
    if (stored->state == STORED_UNREAD)
        stored->state = STORED_WAITING;
    put_back(store, stored);
}

void page_store_commit(struct page_store *store, size_t budget)
{
    store->has_warned &= budget == store->budget;
    store->has_warned_of_preload &= budget == store->budget;
    store->budget = budget;
    LIST_EACH(struct stored_page, stored, &store->added, among_added) {
        list_remove(&stored->among_added);
        bool is_needed =
            stored->uses[PRELOAD_TRUE] > 0 || (is_preloadable(stored) && everything_fits(store));
        if (is_needed && stored->state != STORED_READY && stored->state != STORED_FAILED)
            make_due(store, stored);
    }
    tell_engine(store);
}

static void note_if_due(void *is_due, struct page *page, enum preload preload)
{
    (void)preload;
    *(bool *)is_due |= page->stored && page->stored->is_due;
}

bool page_store_has_due_pages(const struct clip_group *group)
{
    bool is_due = false;
    clip_group_each_page(group, note_if_due, &is_due);
    return is_due;
}

/* Reading */

struct stored_page *page_store_next_in_background(const struct page_store *store)
{
    size_t limit = everything_fits(store) ? store->budget : store->budget / 2;
    struct heap_entry *shortest = heap_first(&store->unread);
    bool has_room = shortest && store->bytes + (size_t)shortest->key <= limit;
    return has_room && list_is_empty(&store->added)
               ? CONTAINER_OF(shortest, struct stored_page, entry)
               : NULL;
}

struct page_read page_store_begin_read(struct page_store *store, struct stored_page *stored)
{
    pages_claim(stored->page, PAGE_NEVER_USED);
    set_state(store, stored, STORED_READING);
    keep_to_budget(store, now_of(store));
    return (struct page_read){stored, .file = open_files_take(&store->files, stored->page->clip)};
}

void page_read_run(struct page_read *read)
{
    const struct page *page = read->stored->page;
    struct samples *samples =
        read->file ? malloc(sizeof *samples + clip_page_bytes(page->clip)) : NULL;
    if (!samples)
        snprintf(read->problems.fault, sizeof read->problems.fault, "out of memory");
    else if (open_file_read(read->file, (uint32_t)(page - page->clip->pages), samples->values,
                            &read->problems))
        read->samples = samples;
    else
        free(samples);
}

static void log_problems(struct clip *clip, const struct page_read *read)
{
    if (!read->samples && !clip->has_logged_fault)
        log_error("cannot read \"%s\": %s", clip->name, read->problems.fault);
    else if (read->samples && read->problems.damage[0] && !clip->has_logged_damage)
        log_warning("\"%s\" %s", clip->name, read->problems.damage);
    clip->has_logged_fault |= !read->samples;
    clip->has_logged_damage |= read->problems.damage[0] != '\0';
}

void page_store_end_read(struct page_store *store, struct page_read *read)
{
    struct page *page = read->stored->page;
    int64_t now = now_of(store);
    if (read->file)
        open_files_give_back(&store->files, read->file, now);
    log_problems(page->clip, read);

    struct stored_page *stored = take_out(store, page);
    stored->samples = read->samples;
    stored->has_failed = !read->samples;
    stored->state = stored->has_failed ? STORED_FAILED : STORED_READY;
    stored->retry_at = now + store->clock.rate;
    stored->is_due = false;
    atomic_store(&page->samples, stored->has_failed ? NULL : read->samples->values);
    atomic_store(&page->has_failed, stored->has_failed);
    atomic_store(&page->last_read_failed, stored->has_failed);
    put_back(store, stored);
    tell_engine(store);
}
