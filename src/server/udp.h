/* OSC over UDP. For the loop's thread. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <uv.h>

#include "control/control.h"
#include "server/hosts.h"
#include "server/pacer.h"

enum { UDP_MAX_PATHS = 128 };

struct udp {
    const struct hosts *hosts;
    void (*receive)(void *context, const struct client *client, const void *packet, size_t size);
    void *context;

    struct udp_socket {
        uv_poll_t poll;
        int descriptor;
        struct client address;
    } sockets[MAX_ADDRESSES];
    /* The ways out, by a client's `channel`. The first are the sockets' own, in their order. */
    struct udp_path {
        int descriptor;
        struct client source; /* all zeroes leaves it to the kernel */
        bool owns_descriptor;
    } paths[UDP_MAX_PATHS];
    uint32_t socket_count, path_count;

    bool reading;
    struct pacer pacer;
    uint64_t unsent;
};

/* Binds, or takes systemd's sockets if it has any, but does not read yet. False, with the cause
 * logged, on failure; udp_close() follows either way. `receive` and `context` must have been set,
 * and the rest zeroed. */
bool udp_open(struct udp *udp, uv_loop_t *loop, const struct hosts *hosts, uint16_t port);
void udp_close(struct udp *udp);

void udp_set_reading(struct udp *udp, bool reading);
void udp_send(struct udp *udp, const struct client *client, const struct osc_message *message);
/* Sends more of the replies that are being paced. Returns whether any are left. */
bool udp_flush(struct udp *udp);

/* The client at a host's name or address, with a way to it. It blocks, and is for start-up. False,
 * with the cause logged, if there is none. */
bool udp_find_client(struct udp *udp, const char *host, uint16_t port, struct client *client);

/* Packets that the kernel had no room for, coming or going. */
uint64_t udp_lost(const struct udp *udp);
