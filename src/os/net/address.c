#include "os/net/address.h"

#include <netdb.h>
#include <netinet/in.h>
#include <string.h>
#include <uv.h>

static const struct ip_address any_v4 = {.host = {[10] = 255, 255}}, any_v6;

bool ip_is_v4(const struct ip_address *address)
{
    return memcmp(address->host, any_v4.host, IP_V4_OFFSET) == 0;
}

bool ip_same_host(const struct ip_address *a, const struct ip_address *b)
{
    return memcmp(a->host, b->host, sizeof a->host) == 0;
}

bool ip_is_loopback(const struct ip_address *address)
{
    return ip_is_v4(address) ? address->host[IP_V4_OFFSET] == 127
                             : ip_same_host(address, &(struct ip_address){.host = {[15] = 1}});
}

bool ip_is_wildcard(const struct ip_address *address)
{
    return ip_same_host(address, &any_v4) || ip_same_host(address, &any_v6);
}

struct ip_address ip_wildcard_for(const struct ip_address *address)
{
    return ip_is_v4(address) ? any_v4 : any_v6;
}

struct ip_address ip_from_socket_address(const struct sockaddr *address)
{
    struct ip_address ip = any_v4;
    if (address->sa_family == AF_INET6) {
        struct sockaddr_in6 six;
        memcpy(&six, address, sizeof six);
        memcpy(ip.host, &six.sin6_addr, sizeof ip.host);
        ip.scope = six.sin6_scope_id;
        ip.port = ntohs(six.sin6_port);
    } else {
        struct sockaddr_in four;
        memcpy(&four, address, sizeof four);
        memcpy(ip.host + IP_V4_OFFSET, &four.sin_addr, sizeof four.sin_addr);
        ip.port = ntohs(four.sin_port);
    }
    return ip;
}

struct socket_address ip_to_socket_address(const struct ip_address *address)
{
    struct socket_address converted = {.storage = {0}};
    if (ip_is_v4(address)) {
        struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = htons(address->port)};
        memcpy(&four.sin_addr, address->host + IP_V4_OFFSET, sizeof four.sin_addr);
        converted.size = sizeof four;
        memcpy(&converted.storage, &four, sizeof four);
    } else {
        struct sockaddr_in6 six = {.sin6_family = AF_INET6,
                                   .sin6_port = htons(address->port),
                                   .sin6_scope_id = address->scope};
        memcpy(&six.sin6_addr, address->host, sizeof address->host);
        converted.size = sizeof six;
        memcpy(&converted.storage, &six, sizeof six);
    }
    return converted;
}

/* libuv is stricter than getaddrinfo(), to which 192.168.1 is an address. */
bool ip_parse(const char *text, struct ip_address *address)
{
    struct socket_address parsed;
    if (uv_ip4_addr(text, 0, (struct sockaddr_in *)&parsed.storage) != 0 &&
        uv_ip6_addr(text, 0, (struct sockaddr_in6 *)&parsed.storage) != 0)
        return false;
    *address = ip_from_socket_address(&parsed.any);
    return true;
}

void ip_host_text(const struct ip_address *address, char text[HOST_TEXT_BYTES])
{
    struct socket_address converted = ip_to_socket_address(address);
    text[0] = '\0';
    getnameinfo(&converted.any, converted.size, text, HOST_TEXT_BYTES, NULL, 0, NI_NUMERICHOST);
}

const char *ip_resolve(const char *host, uint16_t port, struct ip_addresses *found)
{
    struct addrinfo *list = NULL;
    found->count = 0;
    int error = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &list);
    if (error)
        return gai_strerror(error);
    for (const struct addrinfo *item = list; item && found->count < IP_MAX_RESOLVED;
         item = item->ai_next) {
        found->each[found->count] = ip_from_socket_address(item->ai_addr);
        found->each[found->count++].port = port;
    }
    freeaddrinfo(list);
    return NULL;
}
