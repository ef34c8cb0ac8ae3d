#include "control/eavesdrop.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/macros.h"
#include "control/state.h"
#include "os/log.h"

enum { WARNING_SECONDS = 60 };

void eavesdrop_free(struct eavesdrop *eavesdrop)
{
    arena_free(&eavesdrop->arena);
    eavesdrop->zone_room = eavesdrop->portal_room = eavesdrop->noise_room = 0;
}

static void warn_of_pool(struct control *control)
{
    int64_t now = control_now(control);
    if (now < control->eavesdrop.quiet_until)
        return;
    control->eavesdrop.quiet_until = now + (int64_t)WARNING_SECONDS * control->link->rate;
    log_warning("the pool of %u players is exhausted, so the faintest spatial plays are virtual; "
                "acoustics.settings.max_players sets its size",
                control->model->acoustics.max_players);
}

void eavesdrop_take_report(struct control *control, const struct report *report)
{
    struct eavesdrop *eavesdrop = &control->eavesdrop;
    if (report->type == REPORT_EXHAUSTED) {
        warn_of_pool(control);
        return;
    }
    struct epitaph *epitaph = &eavesdrop->epitaphs[eavesdrop->next_epitaph++ % MAX_RECENTLY_ENDED];
    epitaph->key = report->play;
    snprintf(epitaph->play, sizeof epitaph->play, "%s",
             handles_name(&control->plays, report->play));
    snprintf(epitaph->emitter, sizeof epitaph->emitter, "%s",
             handles_name(&control->emitters, report->detail));
}

const struct epitaph *eavesdrop_epitaph(const struct eavesdrop *eavesdrop, uint32_t key)
{
    for (uint32_t age = 1; age <= MAX_RECENTLY_ENDED; age++) {
        const struct epitaph *epitaph =
            &eavesdrop->epitaphs[(eavesdrop->next_epitaph - age) % MAX_RECENTLY_ENDED];
        if (epitaph->key == key)
            return epitaph;
    }
    return NULL;
}

static bool make_room(struct eavesdrop *eavesdrop, const struct model *model, uint32_t noises)
{
    uint32_t zones = model->names[NAMES_ZONE].count, portals = model->names[NAMES_PORTAL].count;
    if (zones <= eavesdrop->zone_room && portals <= eavesdrop->portal_room &&
        noises <= eavesdrop->noise_room)
        return true;
    eavesdrop_free(eavesdrop);
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    eavesdrop->arena.on_exhaustion = &exhausted;
    search_init(&eavesdrop->search, &eavesdrop->arena, model);
    eavesdrop->doors = ARENA_NEW(&eavesdrop->arena, struct portal_state, portals);
    eavesdrop->overheard = ARENA_NEW(&eavesdrop->arena, struct overheard, 2 * (size_t)noises);
    eavesdrop->arena.on_exhaustion = NULL;
    eavesdrop->zone_room = zones;
    eavesdrop->portal_room = portals;
    eavesdrop->noise_room = 2 * noises;
    return true;
}

static void set_doors(struct portal_state *doors, const struct model *model,
                      const struct snapshot *snapshot)
{
    for (uint32_t id = 0; id < model->names[NAMES_PORTAL].count; id++) {
        const struct portal_def *portal = model_definition(model, NAMES_PORTAL, id);
        if (portal)
            doors[id] = portal_state_at(portal, id < snapshot->portal_count ? snapshot->openings[id]
                                                                            : portal->open);
    }
}

static int loudest_first(const void *a, const void *b)
{
    const struct overheard *one = a, *other = b;
    if (one->db != other->db)
        return one->db > other->db ? -1 : 1;
    return COMPARE(one->noise, other->noise);
}

bool eavesdrop_listen(struct eavesdrop *eavesdrop, const struct model *model,
                      const struct snapshot *snapshot, uint32_t *count)
{
    if (!make_room(eavesdrop, model, snapshot->capacity))
        return false;
    set_doors(eavesdrop->doors, model, snapshot);
    search_begin(&eavesdrop->search, map_locate(model, snapshot->point));
    *count = 0;
    for (uint32_t first = 0, end = 0; first < snapshot->count; first = end) {
        struct overheard best = {&snapshot->emissions[first], .db = -INFINITY};
        do {
            const struct emission *noise = &snapshot->emissions[end];
            struct hearing hearing =
                hear(&eavesdrop->search, model, eavesdrop->doors, noise->position);
            if (noise->loudness - hearing.loss > best.db)
                best = (struct overheard){best.noise, noise->loudness - hearing.loss, hearing};
        } while (++end < snapshot->count && snapshot->emissions[end].same_play);
        if (best.db > -INFINITY)
            eavesdrop->overheard[(*count)++] = best;
    }
    qsort(eavesdrop->overheard, *count, sizeof *eavesdrop->overheard, loudest_first);
    return true;
}
