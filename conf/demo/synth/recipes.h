/* The demo's sounds. Each recipe returns a new sound at any level; the caller frees it. */
#pragma once

#include "sound.h"

/* Sounds with no treble to lose take less memory at a lower rate. */
enum { FULL_RATE = 48000, MIDDLE_RATE = 32000, LOW_RATE = 24000 };

struct sound make_chime(struct random *random);
struct sound make_click(struct random *random);
struct sound make_coin(struct random *random);

struct sound make_boom(struct random *random);
struct sound make_debris(struct random *random);
struct sound make_round(struct random *random);
struct sound make_gun_tail(struct random *random);

struct sound make_gravel_step(struct random *random);
struct sound make_wood_step(struct random *random);
struct sound make_snow_step(struct random *random);

struct sound make_engine_900(struct random *random);
struct sound make_engine_2400(struct random *random);
struct sound make_engine_5400(struct random *random);
struct sound make_plane(struct random *random);

struct sound make_wind(struct random *random);
struct sound make_water(struct random *random);

struct sound make_rain(struct random *random);
struct sound make_latch(struct random *random);

struct sound make_bird(struct random *random);
struct sound make_stream(struct random *random);

struct sound make_speech(struct random *random);

struct sound make_calm_music(struct random *random);
struct sound make_tense_music(struct random *random);
struct sound make_combat_music(struct random *random);
struct sound make_chase_music(struct random *random);
struct sound make_bridge(struct random *random);
struct sound make_ending(struct random *random);
struct sound make_stinger(struct random *random);
