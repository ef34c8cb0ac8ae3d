#include "server/hosts.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/log.h"

enum { IPV4_AT = 12 }; /* within a mapped address */

struct client client_at(const struct sockaddr *address)
{
    struct client client = {.host = {[10] = 255, 255}};
    if (address->sa_family == AF_INET6) {
        const struct sockaddr_in6 *six = (const void *)address;
        memcpy(client.host, &six->sin6_addr, sizeof client.host);
        client.scope = six->sin6_scope_id;
        client.port = ntohs(six->sin6_port);
    } else {
        const struct sockaddr_in *four = (const void *)address;
        memcpy(client.host + IPV4_AT, &four->sin_addr, sizeof four->sin_addr);
        client.port = ntohs(four->sin_port);
    }
    return client;
}

struct sockaddr_storage client_address(const struct client *client)
{
    struct sockaddr_storage address = {0};
    if (client_is_ipv4(client)) {
        struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = htons(client->port)};
        memcpy(&four.sin_addr, client->host + IPV4_AT, sizeof four.sin_addr);
        memcpy(&address, &four, sizeof four);
    } else {
        struct sockaddr_in6 six = {.sin6_family = AF_INET6,
                                   .sin6_port = htons(client->port),
                                   .sin6_scope_id = client->scope};
        memcpy(&six.sin6_addr, client->host, sizeof client->host);
        memcpy(&address, &six, sizeof six);
    }
    return address;
}

void client_host_text(const struct client *client, char text[HOST_TEXT_BYTES])
{
    struct sockaddr_storage address = client_address(client);
    text[0] = '\0';
    getnameinfo((struct sockaddr *)&address, address_size(&address), text, HOST_TEXT_BYTES, NULL, 0,
                NI_NUMERICHOST);
}

bool client_is_wildcard(const struct client *client)
{
    static const uint8_t zeroes[sizeof client->host];
    size_t from = client_is_ipv4(client) ? IPV4_AT : 0;
    return memcmp(client->host + from, zeroes, sizeof zeroes - from) == 0;
}

/* Stricter than getaddrinfo(), to which 192.168.1 is an address. */
bool client_read_host(const char *text, struct client *client)
{
    struct sockaddr_storage address;
    if (uv_ip4_addr(text, 0, (struct sockaddr_in *)&address) != 0 &&
        uv_ip6_addr(text, 0, (struct sockaddr_in6 *)&address) != 0)
        return false;
    *client = client_at((struct sockaddr *)&address);
    return true;
}

bool hosts_add_address(struct hosts *hosts, const char *text)
{
    struct client address;
    if (hosts->address_count == MAX_ADDRESSES || !client_read_host(text, &address))
        return false;
    for (uint32_t i = 0; i < hosts->address_count; i++) {
        if (client_equals(&hosts->addresses[i], &address))
            return true;
    }
    hosts->addresses[hosts->address_count++] = address;
    return true;
}

bool hosts_add_network(struct networks *networks, const char *text)
{
    char host[HOST_TEXT_BYTES] = "", digits[4] = "128";
    int end = 0;
    struct client address;
    int found = sscanf(text, "%63[^/%]%n/%3[0-9]%n", host, &end, digits, &end);
    if (networks->count == MAX_NETWORKS || text[end] || !client_read_host(host, &address))
        return false;
    long bits = strtol(digits, NULL, 10) + (found == 2 && !strchr(host, ':') ? 8 * IPV4_AT : 0);
    if (bits > 128)
        return false;
    struct network *network = &networks->each[networks->count++];
    memcpy(network->host, address.host, sizeof network->host);
    network->bits = (uint8_t)bits;
    return true;
}

bool hosts_may_listen(const struct hosts *hosts, const struct client *address)
{
    if (hosts->allowed.count || client_is_loopback(address))
        return true;
    char host[HOST_TEXT_BYTES];
    client_host_text(address, host);
    log_error("listening on %s needs --allow, with a network such as 192.168.1.0/24", host);
    return false;
}

/* A wildcard takes in every address of its family, and the two could not both be bound. */
static bool is_covered(const struct hosts *hosts, const struct client *address)
{
    for (uint32_t i = 0; i < hosts->address_count; i++) {
        const struct client *other = &hosts->addresses[i];
        if (other != address && client_is_wildcard(other) &&
            client_is_ipv4(other) == client_is_ipv4(address))
            return true;
    }
    return false;
}

uint32_t hosts_to_bind(const struct hosts *hosts, uint16_t port,
                       struct binding bindings[MAX_ADDRESSES])
{
    static const struct hosts loopbacks = {
        .addresses = {{.host = {[10] = 255, 255, 127, 0, 0, 1}}, {.host = {[15] = 1}}},
        .address_count = 2};
    const struct hosts *chosen = hosts->address_count ? hosts : &loopbacks;
    uint32_t count = 0;
    for (uint32_t i = 0; i < chosen->address_count; i++) {
        if (is_covered(chosen, &chosen->addresses[i]))
            continue;
        struct client address = chosen->addresses[i];
        address.port = port;
        struct binding *binding = &bindings[count++];
        binding->address = client_address(&address);
        binding->is_optional = chosen == &loopbacks && !client_is_ipv4(&address);
        client_host_text(&address, binding->host);
    }
    return count;
}

static bool network_has(const struct network *network, const struct client *client)
{
    unsigned whole = network->bits / 8, rest = network->bits % 8;
    if (client_is_ipv4(client) && whole < IPV4_AT)
        return false; /* ::/0 is all of IPv6, and none of IPv4 */
    return memcmp(network->host, client->host, whole) == 0 &&
           (rest == 0 || (network->host[whole] ^ client->host[whole]) >> (8 - rest) == 0);
}

static bool is_among(const struct networks *networks, const struct client *client)
{
    for (uint32_t i = 0; i < networks->count; i++) {
        if (network_has(&networks->each[i], client))
            return true;
    }
    return false;
}

bool hosts_admit(const struct hosts *hosts, struct client *client)
{
    client->is_guest = !client_is_loopback(client) && !is_among(&hosts->trusted, client);
    return !client->is_guest || is_among(&hosts->allowed, client);
}
