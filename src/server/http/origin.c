#include "server/http/origin.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "base/text.h"

static bool is_own_address(const char *name, const struct ip_address *local)
{
    struct ip_address named;
    if (!ip_parse(name, &named))
        return false;
    return ip_is_loopback(&named) || ip_same_host(&named, local);
}

static bool is_own_name(const char *name)
{
    char own[UV_MAXHOSTNAMESIZE];
    size_t length = sizeof own;
    return uv_os_gethostname(own, &length) == 0 && ascii_ncasecmp(name, own, length) == 0 &&
           (name[length] == '\0' || ascii_casecmp(name + length, ".local") == 0);
}

bool host_is_own(const char *host, const struct ip_address *local)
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
