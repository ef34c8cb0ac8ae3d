/* What the engine needs to know about an operation. Each has one of these structs, beside its code,
 * and no other code asks which operation a command has. A function whose name begins with `access`
 * sets a value or answers with it, as the command says. */
#pragma once

#include "engine/reload/versions.h"
#include "link/command.h"

/* The modules that a command may use, and the state of a post that is open to further sets. */
struct command_context {
    struct world *world;
    struct plays *plays;
    struct nodes *nodes;
    struct updater *updater;
    struct versions *versions;

    struct play *pending; /* This play has been posted, but not yet admitted. */
    bool has_post_failed; /* The last post made no play, so the values sent with it are skipped. */
};

/* Whom a command is for. A global command has none of these. A post may have both an emitter and
 * the play that now has its name. */
struct target {
    struct play *play;
    struct emitter *emitter;
    struct bus *bus;
    struct listener *listener;
    struct mix *mix;
};

/* Brings parameters and modulators up to date for an answer. A later set on the same frame then
 * starts from the new values, so a capture must know of a query that has moved any. */
static inline void command_update_values(struct command *command, struct world *world)
{
    uint64_t before = latest_stamp(&world->changes);
    world_update_values(world);
    command->moved_values |= latest_stamp(&world->changes) != before;
}

/* What becomes of a command whose play does not exist. */
enum if_no_play {
    NO_PLAY_IS_AN_ERROR,
    NO_PLAY_IS_IGNORED,
    NO_PLAY_IS_AN_ANSWER, /* The handler runs, unless a pattern named the play. */
    NO_PLAY_IS_MADE,      /* The handler runs as for an answer, and makes the play. */
};

struct handler {
    /* The handler writes any answer into the command. If it frees its target, it clears that. */
    enum outcome (*run)(struct command_context *context, struct command *command,
                        struct target *target);

    /* A reload may come between the control side's checks and the command's frame. This returns
     * whether the command means the same in the new model, after converting it if need be. Without
     * this function, such a command is refused. */
    bool (*recheck)(struct command *command, const struct model *from, const struct model *to);

    /* Returns whether the command only ends or undoes something. A target that does not exist is
     * then no mistake, and is not made. */
    bool (*only_removes)(const struct command *command);

    /* Returns the outcome that a set for a play would have, for one that is yet to travel. Without
     * this function, it succeeds. */
    enum outcome (*foresee)(const struct command_context *context, const struct command *command,
                            const struct play *play);

    /* Returns whether a set acts at once even on a play whose sound travels. */
    bool (*never_travels)(const struct command *command);
    /* Answers a plain query from a set that has yet to arrive at its play. */
    void (*answer_from_set)(struct command *query, const struct command *set);

    enum if_no_play if_no_play;
    /* The handler deals with all plays of the name itself, and is never part of a post. */
    bool acts_on_name;
    /* The command may lift a pause, so it must reach every play of the name. */
    bool may_resume;
    /* The command stops the play, or ends its loops. */
    bool is_ending;
    /* A set changes nothing but where its target is, how it moves or which way it faces. */
    bool only_moves;
};

/* This `recheck` is for a command that names nothing in the model but its bus or its mix. */
static inline bool needs_no_recheck(struct command *command, const struct model *from,
                                    const struct model *to)
{
    (void)command, (void)from, (void)to;
    return true;
}

/* This `recheck` is for a command whose `id` is an event. */
static inline bool event_exists(struct command *command, const struct model *from,
                                const struct model *to)
{
    (void)from;
    return model_event(to, command->id) != NULL;
}

static inline bool always_removes(const struct command *command)
{
    (void)command;
    return true;
}

static inline void answer_with_number(struct command *query, const struct command *set)
{
    query->number = set->number;
}

/* Sets a glide, or answers with its target or its current value. `now` is on the glide's clock. */
static inline void access_glide(const struct engine_clock *clock, struct command *command,
                                struct glide *glide, double now)
{
    if (command->access == ACCESS_SET)
        glide_to(glide, command->number, now, clock_frames(clock, command->seconds));
    else
        command->number = command->access == ACCESS_GET ? glide->to : glide_at(glide, now);
}

/* Each file of this folder defines the handlers of one group. */
extern const struct handler post_handler, stop_handler, time_handler, beat_handler, key_off_handler,
    state_handler;
extern const struct handler ready_handler, length_handler, subtitle_handler, event_fader_handler;
extern const struct handler revert_fader_handler;
extern const struct handler list_changes_handler, count_changes_handler;
extern const struct handler group_handler;
extern const struct handler why_handler, voices_handler, plays_handler;
extern const struct handler property_handler, flag_handler;
extern const struct handler variable_handler, clear_variable_handler;
extern const struct handler vector_handler, positions_handler, weight_handler, remove_handler;
extern const struct handler control_handler, clear_control_handler, modulator_handler,
    bypass_handler, run_generator_handler, generator_setting_handler, debug_generator_handler;
extern const struct handler routing_handler;
extern const struct handler mix_active_handler, solo_mix_handler, reset_mix_handler, stage_handler,
    stages_handler;
extern const struct handler send_handler, effect_handler, meter_handler;
extern const struct handler opening_handler, ear_handler, zone_handler, hear_handler, route_handler;
extern const struct handler scene_handler;
extern const struct handler stat_handler, seed_handler, headphones_handler, install_handler;
