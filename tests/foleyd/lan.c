#include "foleyd/lan.h"

#include <fcntl.h>
#include <netdb.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "foleyd/programs.h"
#include "support/process.h"
#include "support/test.h"
#include "support/text_buffer.h"

#define INSIDE "--inside"
#define ADD_CABLE "ip link add name near type veth peer name far"
#define UNSHARE "unshare", "--user", "--map-root-user", "--net"

static int home, lan;

/* The addresses are the last parts of those in 192.0.2.0/24 and 2001:db8::/64. */
static const char *plug_in(const char *end, const char *addresses)
{
    return textf("ip link set lo up && ip link set %s up && for a in %s; do"
                 "  ip address add 192.0.2.$a/24 dev %s &&"
                 "  ip address add 2001:db8::$a/64 dev %s nodad || exit; done",
                 end, addresses, end, end);
}

static bool shell(const char *script)
{
    return process_run(WORDS("sh", "-c", script), NULL, NULL) == 0;
}

static void lay_cable(void)
{
    home = open("/proc/self/ns/net", O_RDONLY);
    assert_int_equal(unshare(CLONE_NEWNET), 0);
    lan = open("/proc/self/ns/net", O_RDONLY);
    assert_true(shell(textf(ADD_CABLE " && ip link set near netns /proc/self/fd/%d", home)));
    assert_true(shell(plug_in("far", "10 20 30 200")));
    assert_int_equal(setns(home, CLONE_NEWNET), 0);
    assert_true(shell(plug_in("near", "1 2")));
    assert_eventually(shell("ip link show near | grep -q 'state UP'"));
}

bool lan_enter(char **argv)
{
    if (argv[1] && strcmp(argv[1], INSIDE) == 0) {
        lay_cable();
        return true;
    }
    setenv("PATH", textf("%s:/usr/sbin:/sbin", getenv("PATH")), 1);
    const char *trial = textf(ADD_CABLE " && %s", plug_in("near", "1"));
    if (process_run(WORDS(UNSHARE, "sh", "-c", trial), NULL, NULL) == 0)
        execvp("unshare", (char *const *)WORDS(UNSHARE, argv[0], INSIDE));
    return false;
}

static struct addrinfo *address_of(const char *host, const char *port)
{
    struct addrinfo *found = NULL;
    assert_int_equal(
        getaddrinfo(host, port, &(struct addrinfo){.ai_flags = AI_NUMERICHOST}, &found), 0);
    return found;
}

int lan_socket(int type, const char *host, const char *to, const char *port)
{
    struct addrinfo *own = address_of(host, to ? "0" : port);
    assert_int_equal(setns(lan, CLONE_NEWNET), 0);
    int made = socket(own->ai_family, type | SOCK_CLOEXEC, 0);
    assert_int_equal(setns(home, CLONE_NEWNET), 0);
    assert_int_equal(bind(made, own->ai_addr, own->ai_addrlen), 0);
    freeaddrinfo(own);
    struct timeval timeout = {.tv_sec = (time_t)PATIENCE};
    setsockopt(made, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    if (to) {
        struct addrinfo *other = address_of(to, port);
        assert_int_equal(connect(made, other->ai_addr, other->ai_addrlen), 0);
        freeaddrinfo(other);
    }
    return made;
}
