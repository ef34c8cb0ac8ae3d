/* IPv4 and IPv6 addresses in one plain form, and the conversions to and from the system's. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>

enum { HOST_TEXT_BYTES = 64, IP_V4_OFFSET = 12, IP_MAX_RESOLVED = 64 };

struct ip_address {
    uint8_t host[16]; /* An IPv4 address is mapped into IPv6, and begins at IP_V4_OFFSET. */
    uint32_t scope;
    uint16_t port; /* The byte order is the machine's. */
};

struct ip_addresses {
    struct ip_address each[IP_MAX_RESOLVED];
    uint32_t count;
};

bool ip_is_v4(const struct ip_address *address);
bool ip_is_loopback(const struct ip_address *address);
/* Whether the host is 0.0.0.0 or "::". */
bool ip_is_wildcard(const struct ip_address *address);
/* Compares the hosts alone, without their scopes or ports. */
bool ip_same_host(const struct ip_address *a, const struct ip_address *b);

/* Returns the wildcard of the address's family, with port 0. */
struct ip_address ip_wildcard_for(const struct ip_address *address);

/* Reads a numeric address without a port. Returns false if the text is not one. */
bool ip_parse(const char *text, struct ip_address *address);
/* Writes the host without brackets or a port. */
void ip_host_text(const struct ip_address *address, char text[HOST_TEXT_BYTES]);

/* Looks up a host's name or address, and blocks meanwhile. Returns NULL, having found at least one
 * address, or else the reason for the failure. */
const char *ip_resolve(const char *host, uint16_t port, struct ip_addresses *found);

/* libuv and the system take addresses in this form. */
struct socket_address {
    union {
        struct sockaddr any;
        struct sockaddr_storage storage;
    };
    socklen_t size;
};

struct ip_address ip_from_socket_address(const struct sockaddr *address);
struct socket_address ip_to_socket_address(const struct ip_address *address);
