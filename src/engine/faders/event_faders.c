#include "engine/faders/event_faders.h"

#include "link/command.h"
#include "model/ranges.h"

enum { BUCKETS = MAX_EVENT_FADERS / MODULATED_COUNT };

void event_faders_init(struct event_faders *faders, struct arena *arena)
{
    pool_init(&faders->pool, arena, MAX_EVENT_FADERS, sizeof(struct event_fader));
    faders->buckets = ARENA_NEW(arena, struct event_fader *, BUCKETS);
}

static struct event_fader *first_from(struct event_fader *fader, uint32_t event, uint32_t bank)
{
    while (fader && (fader->event != event || fader->bank != bank))
        fader = fader->next;
    return fader;
}

struct event_fader *event_fader_next(const struct event_fader *fader)
{
    return first_from(fader->next, fader->event, fader->bank);
}

struct event_fader *event_faders_first(const struct event_faders *faders,
                                       const struct event_def *event)
{
    if (!event_faders_exist(faders))
        return NULL;
    return first_from(faders->buckets[event->id % BUCKETS], event->id, event->bank);
}

struct event_fader *event_faders_find(const struct event_faders *faders,
                                      const struct event_def *event, enum property property)
{
    struct event_fader *fader = event_faders_first(faders, event);
    while (fader && fader->property != property)
        fader = event_fader_next(fader);
    return fader;
}

static void take_authored(struct event_fader *fader, const struct node_def *root)
{
    struct range range = node_range(node_with_ranges(root), fader->property);
    fader->range = (struct float_range){(float)range.low, (float)range.high};
    fader->authored = range_middle(range, fader->property);
}

static struct event_fader *create(struct event_faders *faders, const struct event_def *event,
                                  enum property property)
{
    struct event_fader *fader = pool_take(&faders->pool);
    if (!fader)
        return NULL;
    fader->property = (uint8_t)property;
    take_authored(fader, event->root);
    fader->glide = glide_resting(fader->authored);
    fader->is_in_use = true;
    fader->is_reverted = fader->is_undefined = false;
    fader->event = event->id;
    fader->bank = event->bank;
    fader->next = faders->buckets[event->id % BUCKETS];
    faders->buckets[event->id % BUCKETS] = fader;
    return fader;
}

static void destroy(struct event_faders *faders, struct event_fader *fader)
{
    struct event_fader **link = &faders->buckets[fader->event % BUCKETS];
    while (*link != fader)
        link = &(*link)->next;
    *link = fader->next;
    fader->is_in_use = false;
    pool_give(&faders->pool, fader);
}

static void move(struct event_faders *faders, struct event_fader *fader, float value,
                 double seconds)
{
    glide_to(&fader->glide, value, faders->clock->now, clock_frames(faders->clock, seconds));
    faders->moving_until = fmax(faders->moving_until, fader->glide.end);
    fader->stamp = note_change(faders->changes, CHANGED_EVENT_FADER);
}

bool event_faders_set(struct event_faders *faders, const struct event_def *event,
                      enum property property, float value, double seconds)
{
    struct event_fader *fader = event_faders_find(faders, event, property);
    if (!fader && value == root_middle(event->root, property))
        return true;
    if (!fader && !(fader = create(faders, event, property)))
        return false;
    faders->change_count -= event_fader_is_change(fader);
    move(faders, fader, value, seconds);
    faders->change_count += event_fader_is_change(fader);
    return true;
}

static void finish_revert(struct event_faders *faders, const struct model *model,
                          struct event_fader *fader)
{
    const struct event_def *event = model_event(model, fader->event);
    if (!fader->is_reverted || !event || !event->root || event->bank != fader->bank)
        return;
    fader->is_reverted = false;
    move(faders, fader, fader->authored, 0);
}

void event_faders_revert(struct event_faders *faders, const struct model *model,
                         const struct event_def *event, enum property property)
{
    struct event_fader *fader = event_faders_find(faders, event, property);
    if (!fader)
        return;
    faders->change_count -= event_fader_is_change(fader);
    fader->is_reverted = true;
    finish_revert(faders, model, fader);
}

float event_faders_foresee(const struct event_faders *faders, const struct event_def *event,
                           enum property property, float value)
{
    const struct event_fader *fader = event_faders_find(faders, event, property);
    if (!fader)
        return value;
    struct range range = node_range(node_with_ranges(event->root), property);
    return (float)range_move_value(range, property, value, fader->glide.to);
}

struct event_fader *event_faders_scan(const struct event_faders *faders, uint32_t *index)
{
    while (*index < atomic_load_explicit(&faders->pool.touched, memory_order_relaxed)) {
        struct event_fader *fader = (struct event_fader *)faders->pool.items + (*index)++;
        if (fader->is_in_use)
            return fader;
    }
    return NULL;
}

static bool is_idle(const struct event_faders *faders, const struct event_fader *fader)
{
    return fader->glide.to == fader->authored &&
           !glide_is_moving(&fader->glide, faders->clock->now);
}

/* Returns whether the fader stays. */
static bool carry_over(struct event_fader *fader, const struct reload *reload)
{
    const struct event_def *event = model_event_in(reload->to, fader->bank, fader->event);
    struct float_range was = fader->range;
    fader->is_undefined = !event || !event->root;
    if (!fader->is_undefined)
        take_authored(fader, event->root);
    return reload_keeps(reload, was.low, fader->range.low) &&
           reload_keeps(reload, was.high, fader->range.high);
}

void event_faders_carry_over(struct event_faders *faders, const struct reload *reload,
                             bool has_old_plays)
{
    uint32_t index = 0;
    faders->change_count = 0;
    for (struct event_fader *fader; (fader = event_faders_scan(faders, &index));) {
        if ((has_old_plays || !is_idle(faders, fader)) && carry_over(fader, reload)) {
            finish_revert(faders, reload->to, fader);
            faders->change_count += event_fader_is_change(fader);
        } else {
            destroy(faders, fader);
        }
    }
}
