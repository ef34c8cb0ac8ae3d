/* Drives a core packet by packet, for what a script cannot say: raw bytes, several clients, time
 * tags, and a control side that falls behind. There is one harness at a time. Clients are numbers.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "foleyd/core.h"
#include "support/run_script.h"

enum {
    UNTRUSTED_CLIENT = 9999, /* This is the only client that is not trusted. */
    PACED_CLIENT = 9998,     /* This client's replies leave no faster than the run's `pace`. */
};

struct harness {
    struct core core;
    /* The result grows as the harness runs. It ends the limiter's delay before `frame`. */
    struct run_result *result;
    const struct model *model;
    struct options options;
    int64_t frame; /* The next block begins at this frame. */
    bool has_quit;
    bool drops_sound; /* Long runs set this, to keep no sound. */
    bool does_jobs;   /* Jobs run after each block, without harness_do_jobs(). */
    struct job *jobs[1024];
    size_t job_count;
    size_t pace, backlog, most_backlog; /* These describe PACED_CLIENT. */
};

/* Closes the previous harness and opens a new one, whose frame 0 is the start of 1970. The options
 * `seconds` and `errors` are not used. */
#define harness_open(project, ...) harness_open_with(project, (struct run_options){__VA_ARGS__})
struct harness *harness_open_with(const char *project, struct run_options run);

/* Sends one message, written as in a script but without the time. Nothing is polled or rendered. */
void harness_send(struct harness *harness, int client, const char *line);
void harness_send_bytes(struct harness *harness, int client, const void *bytes, size_t size);

/* Polls and renders, in whole blocks, until at least this time since frame 0. */
void harness_run_to(struct harness *harness, double time);
/* Renders until that time without polling, as if the control side were held up. */
void harness_render_to(struct harness *harness, double time);
/* Runs for as long as it takes for all that is due now to be answered. */
void harness_settle(struct harness *harness);
/* Sends the line, settles, and returns all that this client got meanwhile, as "/address words |
 * ...". */
const char *harness_ask(struct harness *harness, int client, const char *line);

/* Runs the jobs that `holds_jobs` has kept waiting, as a slow disk would, and returns their
 * count. */
size_t harness_do_jobs(struct harness *harness);

uint64_t harness_tag(const struct harness *harness, double time);

/* A packet being put together. All zeroes is an empty one. */
struct packet {
    size_t size, depth;
    size_t starts[32]; /* Each open bundle starts at one of these offsets. */
    char bytes[1 << 16];
};

void packet_begin_bundle(struct packet *packet, uint64_t tag);
void packet_end_bundle(struct packet *packet);
void packet_add(struct packet *packet, const char *line);
void packet_add_bytes(struct packet *packet, const void *bytes, size_t size);

/* Sends one bundle of these lines, which have newlines between them. */
void harness_send_at(struct harness *harness, int client, uint64_t tag, const char *lines);
