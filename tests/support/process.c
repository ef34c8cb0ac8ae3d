#include "support/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "support/test.h"

enum { MOST_CHILDREN = 64, CANNOT_RUN = 127 };

/* These children have not been waited for, so their ids cannot have been reused. A free slot is
 * 0. */
static pid_t children[MOST_CHILDREN];

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void pause_seconds(double seconds)
{
    nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
}

static pid_t *find_slot(pid_t process)
{
    for (int i = 0; i < MOST_CHILDREN; i++)
        if (children[i] == process)
            return &children[i];
    return NULL;
}

static bool is_child(pid_t process)
{
    return process > 0 && find_slot(process);
}

static int open_for_child(const char *path)
{
    int file =
        open(path ? path : "/dev/null", O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    assert_true(file >= 0);
    return file;
}

static _Noreturn void exec_child(const char *const *arguments, int output, int error, pid_t parent)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (getppid() == parent && dup2(nothing, STDIN_FILENO) >= 0 &&
        dup2(output, STDOUT_FILENO) >= 0 && dup2(error, STDERR_FILENO) >= 0)
        execvp(arguments[0], (char *const *)arguments);
    _exit(CANNOT_RUN);
}

pid_t process_spawn(const char *const *arguments, const char *output_path, const char *error_path)
{
    static bool cleans_up;
    if (!cleans_up)
        cleans_up = atexit(process_kill_all) == 0;
    pid_t *slot = find_slot(0), parent = getpid();
    assert_non_null(slot);

    int output = open_for_child(output_path), error = open_for_child(error_path);
    pid_t child = fork();
    if (child == 0)
        exec_child(arguments, output, error, parent);
    close(output);
    close(error);
    assert_true(child > 0);
    return *slot = child;
}

bool process_is_running(pid_t process)
{
    siginfo_t info = {0};
    return is_child(process) &&
           waitid(P_PID, (id_t)process, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && !info.si_pid;
}

void process_signal(pid_t process, int signal)
{
    assert_true(is_child(process));
    kill(process, signal);
}

static int reap(pid_t process)
{
    int status = 0;
    waitpid(process, &status, 0);
    *find_slot(process) = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int process_wait(pid_t process, double seconds)
{
    assert_true(is_child(process));
    double deadline = seconds_now() + seconds;
    while (process_is_running(process)) {
        if (seconds_now() > deadline) {
            process_kill(process);
            fail_msg("process %d did not end within %g s", (int)process, seconds);
        }
        pause_seconds(0.002);
    }
    return reap(process);
}

int process_run(const char *const *arguments, const char *output_path, const char *error_path)
{
    return process_wait(process_spawn(arguments, output_path, error_path), PATIENCE);
}

bool process_is_installed(const char *program)
{
    const char *arguments[] = {"sh", "-c", "command -v \"$0\"", program, NULL};
    return process_run(arguments, NULL, NULL) == 0;
}

void process_kill(pid_t process)
{
    if (is_child(process)) {
        kill(process, SIGKILL);
        reap(process);
    }
}

void process_kill_all(void)
{
    for (int i = 0; i < MOST_CHILDREN; i++)
        process_kill(children[i]);
}

const char *process_output(const char *path)
{
    static char text[1 << 20];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}
