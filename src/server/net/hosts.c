#include "server/net/hosts.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/log.h"

struct client client_at(struct ip_address address)
{
    struct client client = {.scope = address.scope, .port = address.port};
    memcpy(client.host, address.host, sizeof client.host);
    return client;
}

struct ip_address client_address(const struct client *client)
{
    struct ip_address address = {.scope = client->scope, .port = client->port};
    memcpy(address.host, client->host, sizeof address.host);
    return address;
}

bool hosts_add_address(struct hosts *hosts, const char *text)
{
    struct ip_address address;
    if (hosts->address_count == MAX_ADDRESSES || !ip_parse(text, &address))
        return false;
    for (uint32_t i = 0; i < hosts->address_count; i++) {
        if (ip_same_host(&hosts->addresses[i], &address) &&
            hosts->addresses[i].scope == address.scope)
            return true;
    }
    hosts->addresses[hosts->address_count++] = address;
    return true;
}

bool hosts_add_network(struct networks *networks, const char *text)
{
    char host[HOST_TEXT_BYTES] = "", digits[4] = "128";
    int end = 0;
    struct ip_address address;
    int found = sscanf(text, "%63[^/%]%n/%3[0-9]%n", host, &end, digits, &end);
    if (networks->count == MAX_NETWORKS || text[end] || !ip_parse(host, &address))
        return false;
    long bits =
        strtol(digits, NULL, 10) + (found == 2 && !strchr(host, ':') ? 8 * IP_V4_OFFSET : 0);
    if (bits > 128)
        return false;
    struct network *network = &networks->each[networks->count++];
    memcpy(network->host, address.host, sizeof network->host);
    network->bits = (uint8_t)bits;
    return true;
}

bool hosts_may_listen(const struct hosts *hosts, const struct ip_address *address)
{
    if (hosts->allowed.count || ip_is_loopback(address))
        return true;
    char host[HOST_TEXT_BYTES];
    ip_host_text(address, host);
    log_error("listening on %s needs --allow, with a network such as 192.168.1.0/24", host);
    return false;
}

/* A wildcard takes in every address of its family, and the two could not both be bound. */
static bool is_covered(const struct hosts *hosts, const struct ip_address *address)
{
    for (uint32_t i = 0; i < hosts->address_count; i++) {
        const struct ip_address *other = &hosts->addresses[i];
        if (other != address && ip_is_wildcard(other) && ip_is_v4(other) == ip_is_v4(address))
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
        struct ip_address address = chosen->addresses[i];
        address.port = port;
        struct binding *binding = &bindings[count++];
        binding->address = address;
        binding->is_optional = chosen == &loopbacks && !ip_is_v4(&address);
        ip_host_text(&address, binding->host);
    }
    return count;
}

static bool network_has(const struct network *network, const struct ip_address *address)
{
    unsigned whole = network->bits / 8, rest = network->bits % 8;
    if (ip_is_v4(address) && whole < IP_V4_OFFSET)
        return false; /* ::/0 is all of IPv6, and none of IPv4. */
    return memcmp(network->host, address->host, whole) == 0 &&
           (rest == 0 || (network->host[whole] ^ address->host[whole]) >> (8 - rest) == 0);
}

static bool is_among(const struct networks *networks, const struct ip_address *address)
{
    for (uint32_t i = 0; i < networks->count; i++) {
        if (network_has(&networks->each[i], address))
            return true;
    }
    return false;
}

bool hosts_admit(const struct hosts *hosts, struct client *client)
{
    struct ip_address address = client_address(client);
    client->is_guest = !ip_is_loopback(&address) && !is_among(&hosts->trusted, &address);
    return !client->is_guest || is_among(&hosts->allowed, &address);
}
