/* The address table has one row for each shape of address. Dispatch, patterns and queries all read
 * it, so a new address is a row and, if its arguments are of a new type, a type. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "control/addresses/scale.h"
#include "control/control.h"
#include "control/errors.h"
#include "control/outbox.h"
#include "link/command.h"
#include "osc/message.h"

#define MOST_SECONDS 1e6f /* of any glide, fade, delay or seek */
#define GLIDE_USAGE "a value, and perhaps the seconds to glide there"
#define NOT_CARRIED_EXPLANATION                                                         \
    "the play does not carry this parameter: its event must read it, or list it under " \
    "`parameters`"

struct call;
struct description;

/* A command that has come back. */
struct reply {
    struct control *control;
    const struct client *client;
    const char *address;
    const struct command *command;
    const void *attachment;
    const struct address *row;
    const struct model *model; /* that the engine ran it by */
    enum taper taper;
    enum motive motive;
};

void reply_send(const struct reply *reply, const struct osc_argument *arguments, uint32_t count);
/* The same, at an address other than the request's. */
void reply_send_at(const struct reply *reply, const char *address,
                   const struct osc_argument *arguments, uint32_t count);
/* The command's number: as this argument, or from 0 to 1 if a prefix asked for that. */
void reply_value(const struct reply *reply, struct osc_argument value);
/* Ends a listing, or tells of success. */
void reply_done(const struct reply *reply, uint32_t count);
/* How many of the arguments fit in one reply. */
uint32_t reply_fit(const struct reply *reply, const struct osc_argument *arguments, uint32_t count);
void reply_error(const struct reply *reply, enum error_code code, const char *explanation);

/* What an address takes and gives. */
struct value_type {
    /* The OSC type tags of its usual arguments, or of its answer. NULL if they vary. */
    const char *types;
    /* Adds what the row and `types` do not say: see describe.h. */
    void (*describe)(struct call *call, struct description *description);
    /* Reads the arguments into the call's command. False if it has refused the call. */
    bool (*read)(struct call *call);
    /* Instead of `read`, for an address that makes any number of commands itself. */
    bool (*make)(struct call *call);
    /* False if it is sure that a query would find nothing, so that no subscription need ask. */
    bool (*may_answer)(const struct call *call);
    /* Queues a query, if it needs room for its answer. */
    bool (*ask)(struct call *call);
    void (*answer)(const struct reply *reply);
    /* For /norm; NULL if it has none. */
    struct scale (*scale)(const struct model *model, const struct address *row,
                          const struct command *command);
    /* What is left for the control side to do once a set has taken effect. */
    void (*conclude)(const struct reply *reply);
};

enum form {
    FORM_TRIGGER, /* fires on nothing, a number other than 0, or "bang" */
    FORM_ACTION,  /* does something with its arguments */
    FORM_VALUE,   /* is set with arguments, and queried with none */
    FORM_READING, /* is only queried */
};

struct value_range {
    float min, max;
    struct scale scale;
    const char *unit;
};

struct address {
    const char *shape; /* a part in <> stands for a name */
    enum form form;
    const struct value_type *type;
    uint8_t operation, which;
    const struct value_range *range;
    bool is_post_key; /* what follows /play/<play>/ is a key of /post too */
    const char *help;
};

static inline bool address_has_value(const struct address *row)
{
    return row->form == FORM_VALUE || row->form == FORM_READING;
}

extern const struct address addresses[];
extern const size_t address_count;

/* Enough 64-bit words to have a bit for each row. */
enum { ROW_WORDS = 4 };

/* The row of that shape, which must exist. */
const struct address *address_row(const char *shape);

/* values.c */
void answer_number(const struct reply *reply);
void answer_positions(const struct reply *reply);
extern const struct value_type trigger_type, on_type, off_type, number_type, gliding_type,
    flag_type, vector_type, positions_type, fade_type, count_type;
/* listings.c */
extern const struct value_type state_type, why_type, voices_type, plays_type;
/* variables.c */
extern const struct value_type parameter_type, selector_type, clear_type, named_type;
/* modulation.c */
extern const struct value_type control_type, modulator_type, stage_filter_type, routing_type,
    replace_type, save_type, load_type;
/* settings.c */
extern const struct value_type setting_type, debug_type, meter_type, loudness_type;
/* acoustics.c */
extern const struct value_type ear_type, route_type, hear_type;
/* post.c */
extern const struct value_type post_type, full_post_type;
/* session.c */
extern const struct value_type sync_type, list_type, quit_type, seed_type, define_type, reload_type,
    reset_type;

/* clients.c */
extern const struct value_type subscribe_type, unsubscribe_type, refresh_type, reply_to_type,
    lease_type, leave_type;
/* statistics.c */
extern const struct value_type host_stat_type, lost_type;

enum host_stat {
    HOST_EVENTS,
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
