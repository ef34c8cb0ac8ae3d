#include "engine/update/virtualization.h"

#include "engine/nodes/fade_level.h"

/* A clip that will be gone within this time is not worth a new voice. */
#define NEARLY_GONE_SECONDS 0.05

static bool can_be_heard(const struct node *node)
{
    const struct play *play = node->play;
    return node->player.silence == STATE_REAL && !play->clock.is_paused &&
           !play->settings.is_held_virtual;
}

static bool is_worth_a_voice(const struct node *node)
{
    const struct play *play = node->play;
    if (!can_be_heard(node) || node->player.is_spliced_out)
        return false;
    for (; node; node = node->parent) {
        if (node->is_stopping &&
            node->cut_frame <= play_now(play) + play_frames(play, NEARLY_GONE_SECONDS))
            return false;
    }
    return true;
}

/* Fades use spare voices, so a clip that is being replaced does not count against the limit. */
static bool counts_against_limit(const struct node *node)
{
    /* A cursor starts the next clip a little before this one has ended. */
    if (tree_of(node->play)->cursor && node->wake_at < play_now(node->play) + MAX_SPLICE_LEAD)
        return false;
    for (const struct node *above = node; above; above = above->parent) {
        if (above->is_replaced)
            return false;
    }
    return is_worth_a_voice(node);
}

/* The play's importance changes by itself from that frame on, so it is looked at a turn later. */
static void invalidate_after(struct play *play, double frame)
{
    const struct engine_clock *clock = &play->world->clock;
    heap_put(&play->plays->queues.timers, &play->refresh.timer,
             (int64_t)frame + play->clock.lag + turn_blocks(clock) * clock->block);
}

void play_request_voices(struct play *play)
{
    uint32_t wanted = 0, fading = 0;
    float loudest = 0;
    double falls_at = INFINITY;
    play->refresh.has_steady_rank = play->claim.clips > 0;
    NODE_EACH(node, play->top) {
        if (!node_is_sounding(node))
            continue;
        wanted += counts_against_limit(node);
        fading += wanted == 0 && is_worth_a_voice(node);
        struct envelope_ceiling ceiling = envelope_ceiling(node, play_now(play));
        float share = play->is_stopping ? fade_level(node, play_now(play)) : ceiling.level;
        loudest = MAX(loudest, node->player.level * share);
        falls_at = MIN(falls_at, ceiling.falls_at);
        play->refresh.has_steady_rank &= share == 1 && falls_at == INFINITY;
    }
    if (falls_at < INFINITY && !play->clock.is_paused)
        invalidate_after(play, falls_at);
    /* A play that is crossfading to silence keeps its voices for the fade. Between two clips, a
     * play is as important as it last was, or was expected to be. */
    ranking_update(play, wanted ? wanted : fading,
                   play->claim.clips ? play_importance(play, loudest) : play->rank.importance);
    voice_pool_reorder(play);
}

static void make_virtual(struct node *node)
{
    const struct player *player = &node->player;
    bool has_lost_rank = (player->silence == STATE_REAL || player->silence == STATE_UNHEARD) &&
                         !node->play->clock.is_paused && !player->is_starved;
    player_release_voice(
        node, play_frames(node->play, has_lost_rank ? RANK_FADE_SECONDS : QUICK_FADE_SECONDS));
}

/* A voice must never read a page that is late. What it read would depend on the moment at which the
 * page came, which no capture can repeat. */
static bool has_pages_for_a_voice(struct node *node)
{
    if (!list_is_empty(&node->player.among_streaming)) {
        player_want_pages(node);
        player_check_pages(node);
    }
    return !node->player.is_starved && !node->play->loading.awaited;
}

static void assign_voice(struct node *node)
{
    struct play *play = node->play;
    struct player *player = &node->player;
    /* A clip that is spliced onto a real one is real too, if only to fade out. */
    if (player->inherits_voice && !player->voice && has_pages_for_a_voice(node))
        player_take_voice(node, play->refresh.is_outranked);
    player->inherits_voice = false;

    bool deserves_voice = player->voice
                              ? can_be_heard(node) && (play->rank.is_granted || !play->rank.wanted)
                              : play->rank.is_granted && is_worth_a_voice(node);
    player->is_starved &= deserves_voice;
    if (!deserves_voice || player->is_starved) {
        if (player->voice)
            make_virtual(node);
    } else if (!player->voice && has_pages_for_a_voice(node)) {
        player_take_voice(node, play->refresh.is_outranked);
        if (!player->voice) /* Fades hold every spare voice, so the play must ask again. */
            play_invalidate(play, STALE_JUMP);
    }
}

static void choose_polling(struct play *play)
{
    struct refresh_queues *queues = &play->plays->queues;
    struct play_refresh *refresh = &play->refresh;
    bool every_block = play->rank.is_granted || refresh->watchers > 0;
    if (every_block == refresh->is_polled_every_block)
        return;
    refresh->is_polled_every_block = every_block;
    if (every_block)
        list_append(&queues->every_block, &refresh->every_block);
    else
        list_remove(&refresh->every_block);
    play_note_turn(play);
    /* The play may have missed a change while the others of its new kind were being polled. */
    play_invalidate(play, STALE_MODULATION);
}

void play_assign_voices(struct play *play)
{
    NODE_EACH(node, play->top) {
        if (node_is_sounding(node))
            assign_voice(node);
    }
    bool is_outranked =
        play->settings.is_held_virtual || (play->rank.wanted > 0 && !play->rank.is_granted);
    if (play->refresh.is_outranked && !is_outranked) {
        play->refresh.far_until = -INFINITY;
        play_invalidate(play, STALE_JUMP);
    }
    play->refresh.is_outranked = is_outranked;
    choose_polling(play);
}

void plays_apply_grants(struct grant_changes changes)
{
    for (uint32_t i = 0; i < changes.count; i++)
        play_assign_voices(changes.plays[i]);
}
