#include "foleyd/programs.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/ports.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

enum { MOST_WORDS = 32 };

static char port[8];

const char *built(const char *name)
{
    const char *folder = getenv("FOLEYD_BUILD");
    return textf("%s/%s", folder ? folder : ".", name);
}

/* The result lasts until the next call. */
static const char *const *joined(const char *const *first, const char *const *rest)
{
    static const char *words[MOST_WORDS];
    size_t count = 0;
    for (; *first; first++)
        words[count++] = *first;
    for (; *rest && count + 1 < MOST_WORDS; rest++)
        words[count++] = *rest;
    words[count] = NULL;
    return words;
}

int run(const char *const *words)
{
    return process_run(words, scratch_path("printed"), scratch_path("complained"));
}

int run_foleyd(const char *const *arguments)
{
    return run(joined(WORDS(built("foleyd")), arguments));
}

static const char *text_of(const char *name)
{
    return textf("%s", process_output(scratch_path(name)));
}

const char *printed(void)
{
    return text_of("printed");
}

const char *complained(void)
{
    return text_of("complained");
}

void choose_port(void)
{
    uint16_t number = port_reserve();
    assert_int_not_equal(number, 0);
    snprintf(port, sizeof port, "%d", number);
}

static bool listens(pid_t daemon)
{
    if (!process_is_running(daemon))
        fail_msg("the daemon ended: %s", daemon_log());
    return strstr(process_output(scratch_path("daemon.log")), "listening") != NULL;
}

pid_t daemon_start(const char *const *arguments)
{
    choose_port();
    pid_t daemon =
        process_spawn(joined(WORDS(built("foleyd"), "--port", port, "--http", "off"), arguments),
                      NULL, scratch_path("daemon.log"));
    assert_eventually(listens(daemon));
    assert_int_equal(run_foleyctl(WORDS("/sync")), 0);
    return daemon;
}

const char *daemon_port(void)
{
    return port;
}

const char *daemon_log(void)
{
    return text_of("daemon.log");
}

const char *daemon_tcp_port(void)
{
    static char tcp_port[8];
    const char *line = strstr(daemon_log(), "over TCP on port ");
    assert_true(line && sscanf(line, "over TCP on port %5[0-9]", tcp_port) == 1);
    return tcp_port;
}

int run_foleyctl(const char *const *arguments)
{
    return run(joined(WORDS(built("foleyctl"), "--port", port), arguments));
}

double daemon_query(const char *address)
{
    assert_int_equal(run_foleyctl(WORDS(address)), 0);
    assert_contains(printed(), address);
    return strtod(printed() + strlen(address), NULL);
}

double daemon_play_for(double seconds)
{
    double until = daemon_query("/stat/time") + seconds;
    assert_eventually(daemon_query("/stat/time") > until);
    return until;
}

void daemon_quit(pid_t daemon)
{
    assert_int_equal(run_foleyctl(WORDS("/quit")), 0);
    assert_int_equal(process_wait(daemon, PATIENCE), 0);
}

int programs_end(void **state)
{
    (void)state;
    process_kill_all();
    return 0;
}
