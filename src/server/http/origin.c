#include "server/http/origin.h"

#include "base/text.h"
#include <stdio.h>
#include <uv.h>

#include "base/text.h"
#include "server/hosts.h"

static bool is_own_address(const char *name, const struct client *local)
{
    struct client named;
    if (!client_read_host(name, &named))
        return false;
    return client_is_loopback(&named) || memcmp(named.host, local->host, sizeof named.host) == 0;
}

static bool is_own_name(const char *name)
{
    char own[UV_MAXHOSTNAMESIZE];
    size_t length = sizeof own;
    return uv_os_gethostname(own, &length) == 0 && ascii_ncasecmp(name, own, length) == 0 &&
           (name[length] == '\0' || ascii_casecmp(name + length, ".local") == 0);
}

bool host_is_own(const char *host, const struct client *local)
{
    char name[256];
    int end = 0;
    sscanf(host, host[0] == '[' ? "[%255[^]]]%n" : "%255[^:]%n", name, &end);
    const char *port = host + end + (host[end] == ':');
    if (end == 0 || port[strspn(port, DIGITS)] != '\0')
        return false;
    return ascii_casecmp(name, "localhost") == 0 || is_own_address(name, local) ||
           is_own_name(name);
}

bool origin_is_own(const char *origin, const char *host)
{
    const char *rest = text_after(origin, "http://");
    return rest && ascii_casecmp(rest, host) == 0;
}
