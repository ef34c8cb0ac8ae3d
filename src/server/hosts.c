#include "server/hosts.h"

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
