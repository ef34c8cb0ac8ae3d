/* Drives a core packet by packet, for what a script cannot say: raw bytes, several clients, time
 * tags, and a control side that falls behind. There is one desk at a time. Clients are numbers. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "foleyd/core.h"
#include "support/studio.h"

enum {
    GUEST = 9999, /* the one client that is not trusted */
    PACED = 9998, /* the one whose replies leave no faster than the session's `pace` */
};

struct desk {
    struct core core;
    struct take *take; /* so far; its sound is the limiter's delay behind */
    struct model *model;
    struct options options;
    int64_t frame; /* where the next block begins */
    bool has_quit;
    bool drops_sound; /* for long runs */
    bool does_jobs;   /* after each block, rather than at desk_do_jobs() */
    struct job *jobs[1024];
    size_t job_count;
    size_t pace, backlog, most_backlog; /* of PACED */
};

/* Closes the one before. Its clock's frame 0 is the start of 1970. `seconds` and `errors` of the
 * session are not used. */
#define desk_open(project, ...) desk_open_session(project, (struct session){__VA_ARGS__})
struct desk *desk_open_session(const char *project, struct session session);

/* One message, written as in a script but without the time. Nothing is polled or rendered. */
void desk_say(struct desk *desk, int client, const char *line);
void desk_send(struct desk *desk, int client, const void *bytes, size_t size);

/* Polls and renders, in whole blocks, until at least this time since frame 0. */
void desk_run_to(struct desk *desk, double time);
/* The same, with a control side that is held up meanwhile. */
void desk_render_to(struct desk *desk, double time);
/* Runs for as long as it takes for all that is due now to be answered. */
void desk_settle(struct desk *desk);
/* Says it, settles, and returns all that this client got meanwhile, as "/address words | ...". */
const char *desk_ask(struct desk *desk, int client, const char *line);

/* With `holds_jobs`, work on files waits for this, as if the disk were slow. Returns their count.
 */
size_t desk_do_jobs(struct desk *desk);

uint64_t desk_tag(const struct desk *desk, double time);

/* A packet being put together. All zeroes is an empty one. */
struct packet {
    size_t size, depth;
    size_t starts[32]; /* of the bundles that are open */
    char bytes[1 << 16];
};

void packet_begin_bundle(struct packet *packet, uint64_t tag);
void packet_end_bundle(struct packet *packet);
void packet_add(struct packet *packet, const char *line);
void packet_add_bytes(struct packet *packet, const void *bytes, size_t size);

/* One bundle of these lines, which have newlines between them. */
void desk_say_at(struct desk *desk, int client, uint64_t tag, const char *lines);
