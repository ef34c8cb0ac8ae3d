/* One function for each operation. "Access" means to set or to answer, as the command says. */
#pragma once

#include "link/command.h"

struct engine;
struct glide;

/* Whom the command is for: one of these, or for a global command none. A post may have both an
 * emitter and the play that now has its name. */
struct target {
    struct play *play;
    struct emitter *emitter;
    struct bus *bus;
    struct listener *listener;
    struct mix *mix;
};

typedef enum outcome operation(struct engine *engine, struct command *command,
                               const struct target *target);

/* plays.c */
operation post_event, stop_plays, access_time, key_off, tell_state;
/* listings.c */
operation tell_why, list_voices, list_plays;
/* values.c */
void access_glide(const struct engine *engine, struct command *command, struct glide *glide,
                  double now);
operation access_property, access_flag, access_variable, clear_variable;
/* scene.c */
operation access_vector, access_positions, access_weight, remove_from_scene;
/* modulation.c */
operation access_control, clear_control, tell_modulator, access_bypass, access_routing;
operation run_generator, access_generator_setting, debug_generator;
operation access_mix_active, solo_mix, reset_mix, access_stage, access_stages;
/* buses.c */
operation access_send, access_effect, tell_meter;
/* rooms.c */
operation access_opening, place_ear, take_snapshot, tell_route;
/* system.c */
operation tell_stat, reseed, install;
