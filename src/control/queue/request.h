/* A request is what the control side remembers about a command while the engine has it. */
#pragma once

#include "control/host/client.h"
#include "control/sessions/errors.h"
#include "link/operation.h"

#define AT_ONCE 0 /* As a frame, this means as soon as possible. */

/* Who a command was made by. Only a client's own messages are refused with an /error. */
enum requester {
    REQUESTER_CLIENT,
    REQUESTER_SUBSCRIPTION, /* Feedback asks for the values that a subscription covers. */
    REQUESTER_CHANGE,       /* Feedback asks for one value that has changed. */
    REQUESTER_LEASE,        /* A lease has ended, and its game's state is being undone. */
    REQUESTER_RELOAD,       /* The daemon itself reloads the project, or clears it for a reset. */
    REQUESTER_MIXER_JOB,    /* The daemon takes a step of a /revert or a /save. */
};

struct request {
    struct client client;
    const struct address *row; /* A refused message has no row. */
    enum error_code refusal;
    struct misspelling misspelling;
    uint8_t taper; /* The address's prefix, as an enum taper. */
    enum requester requester;
    int64_t frame;
    struct game_state game_state; /* The part of a game's state that the command sets. */
    bool is_abandoned;            /* The client's lease has ended since the command was sent. */
    uint32_t *pending;            /* If not NULL, this count is lowered when the command is gone. */
    /* These offsets are within the bytes of the draft or of the pending batch. */
    uint32_t address_at, attachment_at, record_at, record_size;
};
