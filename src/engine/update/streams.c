/* Keeps the pages of clips coming, and makes a clip virtual before it runs out of them. */
#include "engine/nodes/prefetch.h"
#include "engine/plays/labels.h"
#include "engine/update/updater.h"
#include "engine/update/virtualization.h"

/* Each play looks ahead this often, which keeps what it has asked for in memory. */
#define PREFETCH_INTERVAL_SECONDS (PAGES_KEEP_SECONDS / 4)

static void prefetch_if_near(const struct node *node, const struct node_def *def)
{
    const struct play *play = node->play;
    double wait = node->wake_frame == NEVER ? 0 : (double)(node->wake_frame - play_now(play));
    if (def && wait <= play_frames(play, PREFETCH_HORIZON_SECONDS))
        prefetch_node(node, def, node->parent ? def->delay.low : play->settings.start_seconds);
}

static void look_ahead(const struct play *play)
{
    if (play->membership.is_queued) {
        if (play->event->root && group_is_near_front(play))
            prefetch_node(play->top, play->event->root, play->settings.start_seconds);
        return;
    }
    if (play->top && !play->clock.has_started) {
        /* A play that only waits for its audio starts too soon for guesses to be of use. */
        if (!play->loading.awaited || play->clock.is_paused)
            prefetch_if_near(play->top, play->event->root);
        return;
    }
    NODE_EACH(node, play->top) {
        if (!node->has_begun && node_has_own_def(node))
            prefetch_if_near(node, node->def);
        else if (node_is_running(node) && node_has_another_pass(node, (double)play_now(play)))
            prefetch_node(node, node->def, node->def->delay.low);
        if (node_is_running(node) && node->type->prefetch_ahead)
            node->type->prefetch_ahead(node);
    }
}

static bool have_labels_changed(struct updater *updater)
{
    uint64_t stamp = latest_stamp(&updater->world->changes);
    bool may_have = stamp != updater->labels_stamp;
    updater->labels_stamp = stamp;
    return may_have && labels_note_globals(updater->world);
}

/* A block looks at no more plays than it has frames, so that a burst of posts is spread out. */
static void look_ahead_in_turn(struct updater *updater)
{
    const struct engine_clock *clock = &updater->world->clock;
    struct list *plays = &updater->nodes->prefetching;
    int64_t interval = (int64_t)clock_frames(clock, PREFETCH_INTERVAL_SECONDS);
    /* What was asked for under the old labels may be of no use, so every play looks again. */
    if (have_labels_changed(updater))
        updater->prefetch_outdated_until = clock->now + interval - 1;
    for (uint32_t i = 0; i < clock->block && !list_is_empty(plays); i++) {
        struct play_tree *tree = CONTAINER_OF(plays->next, struct play_tree, among_prefetching);
        if (tree->next_prefetch > MAX(clock->now, updater->prefetch_outdated_until))
            return;
        tree->next_prefetch = clock->now + interval;
        list_remove(&tree->among_prefetching);
        list_append(plays, &tree->among_prefetching);
        look_ahead(&tree->play);
    }
}

void updater_want_pages(struct updater *updater)
{
    struct pages *pages = &updater->world->link->pages;
    /* A play that is far away or outranked can wait for the disk when it returns. */
    LIST_EACH(struct node, node, &updater->nodes->streaming, player.among_streaming) {
        const struct play *play = node->play;
        if (node->player.voice || play->rank.is_granted || play->clock.is_paused ||
            play->refresh.watchers > 0)
            player_want_pages(node);
    }
    if (atomic_load_explicit(&pages->may_be_missing, memory_order_relaxed))
        look_ahead_in_turn(updater);
    pages_publish(pages);
}

void updater_check_pages(struct updater *updater)
{
    LIST_EACH(struct node, node, &updater->nodes->streaming, player.among_streaming) {
        bool was_starved = node->player.is_starved;
        if (node->player.voice || was_starved)
            player_check_pages(node);
        if (node->player.is_starved != was_starved)
            play_assign_voices(node->play);
    }
}
