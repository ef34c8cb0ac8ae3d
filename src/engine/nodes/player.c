#include "engine/nodes/cues.h"
#include "engine/nodes/fades.h"
#include "engine/nodes/gain_line.h"
#include "engine/nodes/loading.h"
#include "engine/nodes/node_properties.h"
#include "engine/nodes/prefetch.h"
#include "engine/nodes/timekeeping.h"

enum { MOST_FRAMES_AHEAD = 16 * PAGE_FRAMES };

static void count_player(const struct node *node, int change)
{
    const struct world *world = node->play->world;
    pages_count_player(&world->link->pages, node->player.track.clip, change,
                       world->clock.block_start);
    voice_pool_count_clip(node->play, change, node->def->passes != 1);
}

bool player_opens_at_start(const struct node *node)
{
    return node->pass_began_at >= node->player.opened_at - 1;
}

bool player_begin(struct node *node, struct track track)
{
    struct nodes *nodes = nodes_of(node);
    struct play *play = node->play;
    struct player *player = &node->player;
    player->track = track;
    player->opened_at = play_now(play);
    player->doppler = NAN; /* No Doppler equals this, so the first step is worked out. */
    player->serial = ++nodes->players_begun;
    list_init(&player->among_fading);
    list_init(&player->among_streaming);
    list_init(&player->among_with_cues);
    count_player(node, 1);

    bool needs_entry = !track.clip->is_streamed || player_opens_at_start(node);
    enum readiness readiness =
        needs_entry ? loading_check(play->world, track.clip, track.first) : CLIP_READY;
    if (readiness == CLIP_UNREADABLE) {
        loading_report_unreadable(play, track.clip);
        return false;
    }
    if (readiness == CLIP_LATE && player_opens_at_start(node)) {
        loading_await(play, track.clip);
        list_append_once(&nodes->held, &tree_of(play)->among_held);
    } else if (readiness == CLIP_LATE) {
        list_append(&nodes->streaming, &player->among_streaming);
    }
    if (track.clip->is_streamed)
        list_append_once(&nodes->streaming, &player->among_streaming);
    return voice_pool_allows_clip(play);
}

void player_reach_end(struct node *node)
{
    if (node->parent->parent)
        player_save_splice(node);
    cues_end(node, true);
    player_release_voice(node, INFINITY);
}

void player_end(struct node *node)
{
    player_release_voice(node, play_frames(node->play, QUICK_FADE_SECONDS));
    cues_end(node, false);
    emissions_note_ended_clip(node);
    list_remove(&node->player.among_streaming);
    count_player(node, -1);
}

/* Pages */

struct track_span {
    int64_t from, count;
};

/* Returns what the resampler reads from the start of this block on, in that many output frames. */
static struct track_span span_ahead(const struct node *node, double frames)
{
    const struct play *play = node->play;
    const struct playhead *playhead = &node->player.playhead;
    int64_t start =
        play->clock.is_paused ? play_now(play) : play->world->clock.block_start - play->clock.lag;
    int64_t reach =
        MIN(2 * resampler_reach(play->world->mixer.resampler, playhead->step), PREFETCH_MARGIN);
    double count = fmin(frames * (double)playhead->step / (double)STEP_ONE, MOST_FRAMES_AHEAD);
    return (struct track_span){playhead_position(playhead, start).frame - reach,
                               (int64_t)count + 2 * reach};
}

void player_want_pages(const struct node *node)
{
    const struct world *world = node->play->world;
    struct track_span span = span_ahead(node, PREFETCH_SECONDS * world->clock.rate);
    track_want_pages(&node->player.track, span.from, span.count, &world->link->pages,
                     world->clock.block_start);
}

/* A clip needs pages for this block and the next, and for a fade-out if no more have come by then.
 */
void player_check_pages(struct node *node)
{
    struct player *player = &node->player;
    struct world *world = node->play->world;
    const struct engine_clock *clock = &world->clock;
    struct track_span span =
        span_ahead(node, 2 * clock->block + clock_frames(clock, QUICK_FADE_SECONDS));
    struct page *missing = track_missing_page(&player->track, span.from, span.count,
                                              &world->link->pages, clock->block_start);
    player->is_starved = missing != NULL;
    if (missing && atomic_load(&missing->has_failed)) {
        loading_report_unreadable(node->play, player->track.clip);
        node_cut(node);
    } else if (missing) {
        loading_note_late(world, missing);
    }
}

/* Time */

static void move_voice(const struct node *node)
{
    struct voice *voice = node->player.voice;
    if (!voice)
        return;
    voice->track = node->player.track;
    voice->playhead = node->player.playhead;
    voice->playhead.anchor += node->play->clock.lag;
}

/* Tells the voice and the timer that the playhead or the track has changed. */
static void publish_timing(struct node *node)
{
    const struct player *player = &node->player;
    move_voice(node);
    if (node->play->event->has_score)
        play_invalidate_plan(node->play);
    if (player->track.repeated == TRACK_ENDLESS) {
        node_wake(node, INFINITY, 0);
        return;
    }
    int64_t step = player->playhead.step;
    double reach = resampler_reach(node->play->world->mixer.resampler, step);
    double lead = step == STEP_ONE ? 0 : fmin(reach * STEP_ONE / step, MAX_SPLICE_LEAD);
    double end = playhead_time_of(&player->playhead, track_end(&player->track));
    node_wake(node, end + player->skew, lead);
}

void player_end_loop(struct node *node, double at)
{
    struct player *player = &node->player;
    track_end_loop(&player->track, playhead_position(&player->playhead, (int64_t)at).frame);
    publish_timing(node);
}

void player_meet_next(struct node *node, int frames)
{
    track_meet_next(&node->player.track, frames);
    publish_timing(node);
}

static int64_t step_for(const struct node *node, float semitones, float doppler)
{
    const struct player *player = &node->player;
    if (semitones == player->semitones && doppler == player->doppler)
        return player->step;
    if (doppler != 1 && node_is_held_to_grid(node))
        doppler = 1;
    double conversion = (double)player->track.clip->rate / node->play->world->clock.rate;
    return step_from_speed(speed_from_semitones(semitones) * doppler * conversion);
}

static const struct splice *find_splice(const struct node *node)
{
    return splices_find(&nodes_of(node)->splices, node->play->world->clock.now, node->play->serial,
                        node->def);
}

/* A clip that starts in the past has come at the speed of its play's timebase, whatever its own
 * speed is now. */
static void start_playhead(struct node *node, const struct playhead *speed)
{
    struct player *player = &node->player;
    int64_t now = play_now(node->play), step = speed->step;
    if (node->pass_began_at < now - 1)
        step = step_for(node, player->semitones + play_pitch_lag(node->play), 1);
    /* playhead_start() rounds a step of exactly 1 to the nearest frame. That suits only a clip that
     * keeps that step, so any other is given the next step up. */
    step += step == STEP_ONE && speed->step != STEP_ONE;
    player->skew =
        playhead_start(&player->playhead, player->track.first, node->pass_began_at, step);
    if (playhead_position(&player->playhead, now).frame < track_end(&player->track))
        playhead_set_speed(&player->playhead, speed, now);
}

void player_announce(struct node *node)
{
    struct player *player = &node->player;
    if (!player->owes_notice || node->play->loading.awaited || node_is_muted(node))
        return;
    player->owes_notice = false;
    play_report(node->play, REPORT_CLIP, player->track.clip->id);
}

/* This runs again if a later message on the opening frame changes the speed. */
static void open_clip(struct node *node)
{
    struct player *player = &node->player;
    if (player->has_speed && player->step == player->playhead.target)
        return;
    const struct splice *splice = player->has_speed ? NULL : find_splice(node);
    struct playhead speed = playhead_constant_speed(player->step);
    if (splice && (playhead_is_ramping(&splice->speed) || splice->speed.target != splice->step))
        speed = playhead_scaled_speed(&splice->speed, (double)player->step / (double)splice->step);
    /* In music, a clip that follows none must still keep in step with its grid. */
    bool shares_ramp = !splice && node->play->event->has_score && !play_is_new(node->play) &&
                       play_share_ramp(node->play, player->step, &speed);
    start_playhead(node, &speed);
    cues_begin(node);
    if (node->is_last_pass)
        player_end_loop(node, last_pass_frame(node->play));
    publish_timing(node);

    bool will_sound = node->wake_frame == NEVER || node->wake_at > player->opened_at;
    player->owes_notice |= !player->has_speed && will_sound;
    /* A joined clip opens early, perhaps in the block before its own. */
    if (!node->play->event->has_score || node->pass_began_at + 0.5 < play_next_block(node->play))
        player_announce(node);
    player->has_speed = true;
    player->is_spliced = splice || shares_ramp;
    player->inherits_voice = splice_voice(splice) != NULL;
    if (player->track.clip->is_streamed)
        player_want_pages(node);
}

static void set_speed(struct node *node, float semitones, float doppler, uint32_t blocks)
{
    struct player *player = &node->player;
    const struct play *play = node->play;
    semitones = clampf(semitones, -PITCH_LIMIT, PITCH_LIMIT);
    player->step = step_for(node, semitones, doppler);
    player->semitones = semitones;
    player->doppler = doppler;
    if (blocks == 0)
        open_clip(node);
    else if (playhead_ramp(&player->playhead, player->step, blocks, play_now(play),
                           play->world->clock.block))
        publish_timing(node);
}

/* Params */

static struct clip_values values_of(const struct node *node, const struct properties *properties)
{
    return (struct clip_values){
        .gain = node->play->bus->is_solo_muted ? 0 : properties_gain(properties),
        .semitones = properties->values[PROPERTY_PITCH],
        .pan = properties->values[PROPERTY_PAN],
        .lowpass = properties->values[PROPERTY_LOWPASS],
        .highpass = properties->values[PROPERTY_HIGHPASS],
        .is_silent_layer = properties->is_silent_layer,
        .keeps_playing = properties->keeps_playing,
    };
}

static void place_values(struct voice_params *params, const struct play *play,
                         const struct clip_values *values, const struct placement *placement)
{
    float lowpass = play_applies_route_last(play, placement) ? placement->rooms.own_lowpass
                                                             : placement->lowpass;
    params->gain = values->gain * (play_applies_distance_last(play) ? 1 : placement->gain);
    params->lowpass = MIN(values->lowpass, lowpass);
    params->highpass = values->highpass;
    params->rooms = placement->rooms;
    room_send_params_scale(&params->rooms, values->gain);
    params->rooms.own_lowpass = MIN(values->lowpass, placement->rooms.own_lowpass);
    params->panning = placement->panning;
    params->panning.is_binaural = play->is_binaural;
    float *right = &params->panning.direction.right;
    if (!placement->panning.is_spatial)
        *right = clampf(values->pan, -1, 1);
    else if (play->event->environmental)
        *right = clampf(*right + params->panning.spread * values->pan, -1, 1);
}

struct voice_params player_params(const struct node *node, const struct properties *properties,
                                  const struct placement *placement)
{
    struct clip_values values = values_of(node, properties);
    struct voice_params params;
    place_values(&params, node->play, &values, placement);
    return params;
}

struct voice_params player_refreshed_params(const struct player *player)
{
    const struct modulation *modulation = &player->modulation;
    struct voice_params params = player->placed;
    params.gain *= modulation->gain;
    params.lowpass = MIN(params.lowpass, modulation->lowpass);
    params.highpass = MAX(params.highpass, modulation->highpass);
    room_send_params_scale(&params.rooms, modulation->gain);
    params.rooms.own_lowpass = MIN(params.rooms.own_lowpass, modulation->lowpass);
    return params;
}

static void update_level(struct node *node)
{
    struct player *player = &node->player;
    float modulation = player->modulation.gain, buses = node->play->bus->total_gain;
    player->level = player->placed.gain * modulation * player->submix_gains.distance * buses;
    /* A cone may silence a sound that still rings in a room. */
    float audible = MAX(player->level, player->placed.rooms.to_listener * modulation * buses);
    if (player->silence == STATE_REAL || player->silence == STATE_SILENT)
        player->silence =
            audible <= SILENCE_GAIN && !player->values.keeps_playing ? STATE_SILENT : STATE_REAL;
}

static void modulate(struct node *node, float doppler, uint32_t blocks)
{
    struct player *player = &node->player;
    player->modulation = node_modulation_shared(node);
    set_speed(node, player->values.semitones + player->modulation.semitones, doppler, blocks);
    update_level(node);
    if (player->voice) {
        struct voice_params params = player_refreshed_params(player);
        voice_set_params(&node->play->world->mixer.voices, player->voice, &params, MAX(blocks, 1));
    }
    if (player->owes_notice && blocks > 0)
        player_announce(node);
}

void player_take_values(struct node *node, const struct properties *unmodulated)
{
    node->player.values = values_of(node, unmodulated);
}

void player_place(struct node *node, const struct placement *placement, uint32_t blocks)
{
    struct player *player = &node->player;
    place_values(&player->placed, node->play, &player->values, placement);
    submix_gains_set(&player->submix_gains, node->play, placement);
    player->silence = placement->past_max >= 0         ? STATE_PAST_MAX_DISTANCE
                      : placement->is_unheard          ? STATE_UNHEARD
                      : player->values.is_silent_layer ? STATE_SILENT_LAYER
                                                       : STATE_REAL;
    modulate(node, placement->doppler, blocks);
}

void player_modulate(struct node *node, uint32_t blocks)
{
    modulate(node, node->player.doppler, blocks);
}

/* Voices */

void player_save_splice(struct node *node)
{
    const struct play *play = node->play;
    const struct player *player = &node->player;
    if (play_starts_now(play) || !player->has_speed)
        return;
    struct properties properties;
    struct placement placement;
    node_sound_now(node, &properties, &placement);
    struct splice splice = {
        .play_serial = play->serial,
        .def = node->def,
        .frame = play->world->clock.now,
        .speed = player->playhead,
        .voice = player->voice,
        .voice_serial = player->voice ? player->voice->serial : 0,
        .voice_fade = player->voice_fade,
        .params = player_params(node, &properties, &placement),
        .step = step_for(node, properties_semitones(&properties), placement.doppler),
    };
    splices_add(&nodes_of(node)->splices, &splice);
}

void player_splice_out(struct node *node, int64_t frame)
{
    struct player *player = &node->player;
    if (!player->voice || !track_cut(&player->voice->track, frame))
        return;
    player_save_splice(node);
    player_release_voice(node, INFINITY);
    player->is_spliced_out = true;
}

/* An outranked play keeps only its level up to date, so its pan must be worked out again. */
static struct voice_params first_params(const struct node *node, bool was_outranked)
{
    if (!was_outranked || !node->play->is_spatial)
        return player_refreshed_params(&node->player);
    struct properties properties;
    struct placement placement;
    node_sound_now(node, &properties, &placement);
    return player_params(node, &properties, &placement);
}

void player_take_voice(struct node *node, bool was_outranked)
{
    struct player *player = &node->player;
    struct play *play = node->play;
    const struct engine_clock *clock = &play->world->clock;
    const struct voices *voices = &play->world->mixer.voices;
    player->voice = play_start_voice(play, &player->track, play_part_key(node_part(node)),
                                     &player->submix_gains);
    if (!player->voice)
        return;
    play->real_voices++;
    int64_t opens = player->opened_at + play->clock.lag;
    bool is_opening = opens >= clock->block_start && (opens == clock->now || play->clock.lag == 0);
    double fade = clock_frames(clock, was_outranked ? RANK_FADE_SECONDS : QUICK_FADE_SECONDS);
    player->voice_fade = is_opening ? (struct glide){0, 1, opens, opens}
                                    : (struct glide){0, 1, clock->now, clock->now + fade};
    list_append(&nodes_of(node)->fading, &player->among_fading);
    move_voice(node);
    struct voice_params params = first_params(node, was_outranked);
    voice_set_params(voices, player->voice, &params, 0);

    const struct splice *splice = player->inherits_voice ? find_splice(node) : NULL;
    if (!splice_voice(splice))
        return;
    voice_continue(voices, player->voice, splice->voice, &splice->params);
    gain_line_draw(node, opens);
    player->voice_fade = splice->voice_fade;
}

void player_release_voice(struct node *node, double frames)
{
    struct player *player = &node->player;
    struct voices *voices = &node->play->world->mixer.voices;
    int64_t now = node->play->world->clock.now;
    if (!player->voice)
        return;
    if (!player->voice->was_heard && player->voice_fade.start >= now && frames < INFINITY) {
        voice_free(voices, player->voice);
    } else {
        gain_line_draw(node, now);
        voice_release(voices, player->voice, now, gain_line_at(node, now), frames);
    }
    list_remove(&player->among_fading);
    node->play->real_voices--;
    player->voice = NULL;
    player->voice_silent_at = now + (int64_t)(frames < INFINITY ? frames : 0);
}
