/* OSC over UDP, on both loopback addresses. For the loop's thread. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <uv.h>

#include "control/control.h"
#include "server/pacer.h"

struct udp_socket {
    uv_udp_t handle;
    struct udp *udp;
    bool open;
};

struct udp {
    struct udp_socket sockets[2]; /* IPv4, IPv6 */
    void (*receive)(void *context, const struct client *client, const void *packet, size_t size);
    void *context;
    char *buffer;
    bool reading;
    struct pacer pacer;
    uint64_t unsent;
};

/* Binds, but does not read yet. False, with the cause logged, on failure; udp_close() follows
 * either way. `receive` and `context` must have been set, and the rest zeroed. */
bool udp_open(struct udp *udp, uv_loop_t *loop, uint16_t port);
void udp_close(struct udp *udp);

void udp_set_reading(struct udp *udp, bool reading);
void udp_send(struct udp *udp, const struct client *client, const struct osc_message *message);
/* Sends more of the replies that are being paced. Returns whether any are left. */
bool udp_flush(struct udp *udp);

/* The client at a host's name or address, among those that a socket can reach. It blocks. False,
 * with the cause logged, if there is none. */
bool udp_find_client(const struct udp *udp, const char *host, uint16_t port, struct client *client);

bool udp_has_ipv6(const struct udp *udp);
/* Packets that the kernel had no room for, coming or going. */
uint64_t udp_lost(const struct udp *udp);
