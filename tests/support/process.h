/* Programs that a test runs. All of them die with the test program, however that ends. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Tests wait this many seconds for what must happen. Only a failing test waits so long. */
#define PATIENCE 120.0

/* Waits for a condition, and fails the test if it does not come true. */
#define assert_eventually(condition)                          \
    do {                                                      \
        double deadline_ = seconds_now() + PATIENCE;          \
        while (!(condition)) {                                \
            if (seconds_now() > deadline_)                    \
                fail_msg("%s did not come true", #condition); \
            pause_seconds(0.01);                              \
        }                                                     \
    } while (0)

double seconds_now(void); /* The clock is monotonic. */
void pause_seconds(double seconds);

bool process_is_installed(const char *program);

/* `arguments` ends with NULL, and its first is looked up in PATH. Standard output and error go to
 * the files at those paths, or nowhere for NULL. A program that cannot be run exits 127. */
pid_t process_spawn(const char *const *arguments, const char *output_path, const char *error_path);

bool process_is_running(pid_t process);
void process_signal(pid_t process, int signal);

/* Returns the exit status, or 128 + the signal. Past the deadline it kills the process and fails
 * the test. */
int process_wait(pid_t process, double seconds);

/* Spawns and waits. */
int process_run(const char *const *arguments, const char *output_path, const char *error_path);

/* Sends SIGKILL and waits. The call is harmless for a process that has been waited for. */
void process_kill(pid_t process);
void process_kill_all(void);

/* Returns the text of an output file so far, up to 64 KiB. It lasts until the next call. */
const char *process_output(const char *path);
