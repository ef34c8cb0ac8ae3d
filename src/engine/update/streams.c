/* Keeps the pages of streamed clips coming, and makes a clip virtual before it runs out of them. */
#include "engine/update/updater.h"
#include "engine/update/virtualization.h"

/* A play asks for the targets of its jumps this often. */
#define JUMP_PREFETCH_SECONDS 0.1

static void prefetch_jumps(struct play *play)
{
    struct play_tree *tree = tree_of(play);
    int64_t now = play->world->clock.now;
    if (now < tree->next_prefetch || play->refresh.is_outranked)
        return;
    tree->next_prefetch = now + (int64_t)play_frames(play, JUMP_PREFETCH_SECONDS);
    NODE_EACH(node, play->top) {
        if (node->has_begun && node->type->prefetch_jumps)
            node->type->prefetch_jumps(node);
    }
}

void updater_want_pages(struct updater *updater)
{
    if (!updater->has_streams)
        return;
    /* A play that is far away or outranked can wait for the disk when it returns. */
    LIST_EACH(struct node, node, &updater->nodes->streaming, player.among_streaming) {
        const struct play *play = node->play;
        if (node->player.voice || play->rank.is_granted || play->clock.is_paused ||
            play->refresh.watchers > 0)
            player_want_pages(node);
    }
    LIST_EACH(struct play, play, &updater->plays->queues.watching, refresh.watching)
        prefetch_jumps(play);
    pages_publish(updater->world->link->pages);
}

void updater_check_pages(struct updater *updater)
{
    /* A clip needs pages for this block and the next, and for a fade-out if no more have come by
     * then. */
    const struct engine_clock *clock = &updater->world->clock;
    double needed = 2 * clock->block + clock_frames(clock, QUICK_FADE_SECONDS);
    LIST_EACH(struct node, node, &updater->nodes->streaming, player.among_streaming) {
        if (player_check_pages(node, needed))
            play_assign_voices(node->play);
    }
}
