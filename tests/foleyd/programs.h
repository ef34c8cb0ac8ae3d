/* Runs the programs of this build as a user would. */
#pragma once

#include <sys/types.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The path of something in the build folder. */
const char *built(const char *name);

/* These wait, and return the exit status. */
int run(const char *const *words);
int run_foleyd(const char *const *arguments);
/* What the last of them wrote to standard output, and to standard error. */
const char *printed(void);
const char *complained(void);

/* Starts the daemon on a free loopback port, and returns once it has said that it listens. */
pid_t daemon_start(const char *const *arguments);
const char *daemon_port(void);
const char *daemon_log(void);
/* Runs foleyctl against it. */
int run_foleyctl(const char *const *arguments);
/* The number that it answers a query with. */
double daemon_query(const char *address);

/* A cmocka teardown that ends whatever a test has left running. */
int programs_end(void **state);
