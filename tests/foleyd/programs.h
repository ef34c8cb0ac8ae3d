/* Runs the programs of this build as a user would. */
#pragma once

#include <sys/types.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Returns the path of something in the build folder. */
const char *built(const char *name);

/* Each runs a program to its end, and returns the exit status. */
int run(const char *const *words);
int run_foleyd(const char *const *arguments);
/* These return what the last program wrote to standard output, and to standard error. */
const char *printed(void);
const char *complained(void);

/* Starts the daemon on a free loopback port, and returns once it has said that it listens. */
pid_t daemon_start(const char *const *arguments);
/* Makes daemon_port() a free one, for a test that starts the daemon in its own way. */
void choose_port(void);
const char *daemon_port(void);
const char *daemon_log(void);
/* Returns the port that the log gives for --tcp. */
const char *daemon_tcp_port(void);
/* Runs foleyctl against the daemon. */
int run_foleyctl(const char *const *arguments);
/* Returns the number that the daemon answers a query with. */
double daemon_query(const char *address);
/* Waits until the daemon has played that much more, and returns its time. */
double daemon_play_for(double seconds);
/* Sends /quit, and waits for the daemon to end well. */
void daemon_quit(pid_t daemon);

/* This cmocka teardown ends whatever a test has left running. */
int programs_end(void **state);
#define DAEMON_TEST(name) cmocka_unit_test_teardown(name, programs_end)
