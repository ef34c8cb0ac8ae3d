/* Chooses the rooms whose reverbs ring, and follows the route from each to the lowest-numbered
 * listener. A room is judged by the gains of what sounds in it, and then by its decay. */
#pragma once

#include "engine/rooms/routes.h"
#include "mix/voice.h"

struct ringing_room {
    uint32_t zone; /* This is NO_ID if the entry is free. */
    float level;   /* This estimates the reverb within the room, before its wet gain. */
    float route_gain;
    /* If its plays lose less to distance than a tail usually does, this factor makes up for that.
     */
    float extra_reach;
    struct source source; /* The source stands where the room's loudest play last did. */
};

struct ringing_rooms {
    struct routes *routes;
    struct ringing_room all[MAX_REVERBS];
    struct room_request requests[MAX_REVERBS];
    struct attenuation attenuation; /* The rooms' routes are chosen by this. */
    uint32_t listener;              /* The routes lead to this listener. */
};

void ringing_rooms_init(struct ringing_rooms *ringing, struct routes *routes);

/* Call this once in each block, when the voices have their params. The result lasts until the next
 * call. */
struct room_requests ringing_rooms_update(struct ringing_rooms *ringing,
                                          const struct voices *voices);
