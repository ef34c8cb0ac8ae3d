/* The value types that the address table's rows name, by the file that defines them. */
#pragma once

#include "control/dispatch/arguments.h"
#include "control/replies/reply.h"

/* values.c */
bool read_gliding(struct call *call);
struct scale scale_of_row(const struct model *model, const struct address *row,
                          const struct command *command);
void answer_number(const struct reply *reply);
void answer_whole(const struct reply *reply);
bool read_flag(struct call *call);
void describe_flag(struct call *call, struct description *description);
void answer_positions(const struct reply *reply);
extern const struct value_type trigger_type, on_type, off_type, number_type, gliding_type,
    flag_type, vector_type, positions_type, fade_type, count_type;
/* listings.c */
extern const struct value_type state_type, why_type, explain_type, voices_type, plays_type;
/* variables.c */
extern const struct value_type parameter_type, selector_type, clear_type, named_type;
/* modulation.c */
extern const struct value_type control_type, modulator_type, stage_filter_type, routing_type,
    event_routing_type, effect_routing_type;
/* stages.c */
extern const struct value_type replace_type, save_type, load_type;
/* settings.c */
extern const struct value_type setting_type, debug_type, meter_type, loudness_type;
/* acoustics.c */
extern const struct value_type ear_type, zone_type, route_type, hear_type;
/* scene.c */
extern const struct value_type scene_type;

/* post.c */
extern const struct value_type post_type, beat_type, full_post_type;
/* events.c */
/* Refuses the call unless its event can be posted. */
bool event_is_loaded(struct call *call);
extern const struct value_type preload_type, ready_type, length_type, subtitle_type,
    event_fader_type;

/* assets.c */
extern const struct value_type late_type, bank_state_type;

/* changes.c */
extern const struct value_type changes_type, revert_type, save_project_type;

/* daemon.c */
/* Refuses the call if it comes from a guest. */
bool is_trusted(struct call *call);
void finish_install(const struct reply *reply);
extern const struct value_type sync_type, list_type, quit_type, seed_type, headphones_type,
    define_type, reload_type, reset_type, bank_type;
/* session.c */
extern const struct value_type subscribe_type, unsubscribe_type, refresh_type, reply_to_type,
    lease_type, leave_type;
/* statistics.c */
extern const struct value_type host_stat_type, lost_type;

/* The `which` of a row of host_stat_type. */
enum host_stat {
    HOST_EVENTS,
    HOST_MEMORY,
    HOST_ERRORS,
    HOST_PACKETS,
    HOST_UNDERRUNS,
    HOST_LOAD,
    HOST_LATENCY,
    HOST_RATE,
    HOST_DEVICE,
    HOST_ISA,
    HOST_VERSION,
};
