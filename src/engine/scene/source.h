/* A source is a play as spatial audio sees it: something at one or more positions, with an
 * attenuation. Its placement is what its position does to its sound. */
#pragma once

#include "engine/scene/emitters.h"
#include "mix/panning/panner.h"
#include "mix/rooms/room_sends.h"
#include "model/event.h"

/* A direction of length 1 changes by at most this much a second when it is smoothed. From one side
 * to the other then takes a quarter of a second. */
#define DIRECTION_SPEED 8.0f

/* One of the points that a source sounds from. */
struct source_point {
    struct vec3 position;
    uint32_t zone; /* This is the zone that a game has named, or NO_ID. */
    /* The point's routes are kept under this key. It is the index of one of the source's positions,
     * or for a scattered point a number from MAX_POSITIONS on. */
    uint32_t key;
};

struct placement {
    struct panning panning;
    struct room_send_params rooms; /* These gains stand in for `gain`, rather than multiply it. */
    float gain;
    float cone, weight; /* These are the factors of the gain that are not for distance. */
    uint32_t listener;  /* This listener hears the source loudest. */
    struct source_point from;
    float lowpass;
    float doppler;   /* This is a factor of the speed. */
    float distance;  /* This is the distance to the nearest listener. */
    float past_max;  /* The distance is this far past the attenuation's `max`, or negative. */
    bool is_unheard; /* The source loses too much on its way to every listener. */
};

/* A source that has no position has this placement. */
extern const struct placement placement_nowhere;

/* Results are blended rather than positions, or the sound might sweep through the listener. */
struct placement placement_blend(const struct placement *from, struct placement to, float share);

/* A source with one voice and several positions sounds from the loudest, or from the nearest point
 * of their line. It glides when that leaps. */
struct position_choice {
    bool is_made;
    double glide_end; /* This is a frame on the play's clock. */
    struct placement from, current;
    struct vec3 listener_position; /* The loudest listener was here when `current` was placed. */
};

/* See space/smoothing.h. */
struct placement_smoothing {
    struct placement current;
    int64_t position_end, timbre_end; /* Each part arrives at that frame. */
};

struct source {
    /* The play sets these. */
    const struct event_def *event; /* The source of a room's reverb has no event. */
    const struct attenuation *attenuation;
    float units_per_meter;
    const struct emitter *emitter;
    bool has_position; /* The source's own position replaces its emitter's. */
    bool is_real;      /* The play has been granted real voices. */
    struct vec3 position;

    /* Some change of the placement is being smoothed until this frame. */
    int64_t moving_until;
    struct list routes;                         /* See rooms/routes.h. */
    struct environmental_source *environmental; /* See rooms/environmental.h. */
    struct list among_changed;                  /* See rooms/rooms.h. */
    struct placement_smoothing smoothing;
    struct position_choice choice;
};

/* What a placement needs to know of the play at this moment. */
struct source_status {
    int64_t now;  /* This is the frame on the play's clock. */
    bool is_new;  /* Nothing has been heard yet, so nothing needs smoothing. */
    bool has_run; /* Time has passed since the play started. */
    bool is_paused, is_stopping;
};

/* The source must be all zeroes. The emitter may be NULL. */
void source_init(struct source *source, const struct emitter *emitter);
void source_set_event(struct source *source, const struct event_def *event,
                      const struct model *model);

static inline void source_set_position(struct source *source, struct vec3 position)
{
    source->position = position;
    source->has_position = true;
}

static inline void source_keep_moving(struct source *source, int64_t until)
{
    source->moving_until = MAX(source->moving_until, until);
}

/* Where a source is, and how it moves and faces. */
struct pose {
    const struct vec3 *positions;
    uint32_t position_count; /* This is 0 if the source has no position. */
    struct vec3 velocity, facing;
    uint32_t zone; /* This is the zone that a game has named, or NO_ID. */
    bool is_line;  /* The positions are the corners of a path, which sounds as one point. */
};

/* A pose with no position is at the origin. */
static inline struct vec3 pose_position(struct pose pose, uint32_t index)
{
    return index < pose.position_count ? pose.positions[index] : (struct vec3){0};
}

/* Returns how many points the pose sounds from. */
static inline uint32_t pose_point_count(const struct pose *pose)
{
    return pose->is_line ? 1 : pose->position_count;
}

/* Returns one of those points, for whoever listens at that position. */
struct vec3 pose_point(const struct pose *pose, uint32_t index, struct vec3 listener);

static inline struct pose source_pose(const struct source *source,
                                      const struct listeners *listeners)
{
    const struct emitter *emitter = source->emitter;
    struct pose pose = {&source->position, .facing = listeners->world_forward, .zone = NO_ID};
    if (emitter)
        pose = (struct pose){emitter->positions, emitter->position_count,
                             emitter->vectors[VECTOR_VELOCITY], emitter->facing,
                             .zone = emitter->zone};
    if (source->has_position) {
        pose.positions = &source->position;
        pose.position_count = 1;
        pose.zone = NO_ID;
    }
    pose.is_line = pose.position_count > 1 && source->event->multi_position == MULTI_POSITION_LINE;
    return pose;
}

/* How one of a source's positions lies from one listener. */
struct bearing {
    const struct listener *listener;
    struct vec3 direction; /* The length is 1, or 0 if the two are in the same place. */
    struct vec3 departure; /* This is the direction at the source's end of a route that bends. */
    float distance;
};

struct bearing bearing_to(const struct listener *listener, struct vec3 position);

/* Returns the degrees between the source's forward and its line to the listener. */
float bearing_cone_angle(const struct bearing *bearing, const struct pose *pose);

/* Returns how fast the distance shrinks. */
float bearing_approach_speed(const struct bearing *bearing, const struct pose *pose);
