/* A remote is a server that the benchmark has started, with a loopback socket to it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/macros.h"
#include "packet.h"

enum { MOST_NUMBERS = 1024 };

struct remote {
    pid_t program;
    int socket;
    bool is_tcp; /* Each packet then has its length before it. */
    char port[8], tcp_port[8];
    double start_seconds;         /* The server took this long to give its first answer. */
    double numbers[MOST_NUMBERS]; /* These are the arguments of the last reply. */
};

/* Chooses a free port. The caller starts a server on it, and then calls
 * remote_wait_until_ready(). */
void remote_prepare(struct remote *remote);
void remote_wait_until_ready(struct remote *remote, const char *question, const char *answer);

/* Starts foleyd on its silent clock. A NULL project is the demo, and the recording may be NULL. */
void remote_start_foleyd(struct remote *remote, const char *project, const char *recording);
/* Has a foleyd that was started in that way spoken to over TCP from here on. */
void remote_switch_to_tcp(struct remote *remote);
void remote_stop(struct remote *remote);

/* Returns the bytes that send the packet. */
struct packet remote_frame(const struct remote *remote, struct packet packet);
void remote_send(struct remote *remote, const char *format, ...) PRINTF_LIKE(2, 3);

/* Waits for a reply whose address starts with `address`, and returns its first argument. */
double remote_await(struct remote *remote, const char *address);

/* Queries one of foleyd's values. */
double remote_ask(struct remote *remote, const char *address);
