/* A play whose clip opens before it has been read stands still as a whole, so that its layers stay
 * in step. This lets it go on. */
#include "engine/nodes/fades.h"
#include "engine/nodes/loading.h"
#include "engine/playback/transport.h"
#include "engine/update/updater.h"

/* The play's clock has stood still since its late clips opened. A clip whose file has failed is
 * skipped. Returns a clip that is still late, or NULL. */
static const struct clip *check_opened_clips(struct play *play)
{
    const struct clip *late = NULL;
    NODE_EACH(node, play->top) {
        const struct player *player = &node->player;
        if (!node_is_sounding(node) || player->opened_at != play_now(play) ||
            !player_opens_at_start(node))
            continue;
        enum readiness readiness =
            loading_check(play->world, player->track.clip, player->track.first);
        if (readiness == CLIP_LATE)
            late = player->track.clip;
        if (readiness == CLIP_UNREADABLE) {
            loading_report_unreadable(play, player->track.clip);
            node->player.owes_notice = false;
            node_cut(node);
        }
    }
    return late;
}

static void release(struct play *play)
{
    list_remove(&tree_of(play)->among_held);
    play_update_pause(play);
    play_invalidate(play, STALE_JUMP);
    NODE_EACH(node, play->top) {
        if (node_is_sounding(node))
            player_announce(node);
    }
}

void updater_release_held_plays(struct updater *updater)
{
    if (list_is_empty(&updater->nodes->held))
        return;
    LIST_EACH(struct play_tree, tree, &updater->nodes->held, among_held) {
        struct play *play = &tree->play;
        loading_await(play, check_opened_clips(play));
        if (!play->loading.awaited)
            release(play);
    }
    updater_run_nodes(updater);
}
