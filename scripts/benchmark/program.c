#include "program.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "folder.h"
#include "stopwatch.h"

enum { NOT_FOUND = 127 };

const char *program_beside(const char *name)
{
    static char path[PATH_MAX];
    size_t size = sizeof path - strlen(name);
    require(uv_exepath(path, &size) == 0, "find its own folder");
    memcpy(strrchr(path, '/') + 1, name, strlen(name) + 1);
    return path;
}

pid_t program_start_piped(const char *const *arguments, int input, int printed)
{
    int output = open(folder_path("output.txt"), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    setenv("XDG_CONFIG_HOME", folder_path("config"), true);
    pid_t program = output < 0 ? -1 : fork();
    require(program >= 0, "start a program");
    if (program == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(input, STDIN_FILENO);
        dup2(printed < 0 ? output : printed, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        _exit(NOT_FOUND);
    }
    close(output);
    return program;
}

pid_t program_start(const char *const *arguments)
{
    return program_start_piped(arguments, STDIN_FILENO, -1);
}

void program_stop(pid_t program)
{
    kill(program, SIGTERM);
    waitpid(program, NULL, 0);
}

bool program_exists(const char *name)
{
    int status = 0;
    waitpid(program_start((const char *[]){"sh", "-c", "command -v \"$0\"", name, NULL}), &status,
            0);
    return status == 0;
}

static void show_output(void)
{
    char line[256];
    FILE *output = fopen(folder_path("output.txt"), "r");
    require(output, "read what a program printed");
    while (fgets(line, sizeof line, output))
        fputs(line, stderr);
    fclose(output);
}

void program_last_line(char *line, int size)
{
    FILE *output = fopen(folder_path("output.txt"), "r");
    require(output && fgets(line, size, output), "read what a program printed");
    while (fgets(line, size, output))
        continue;
    line[strcspn(line, "\n")] = '\0';
    fclose(output);
}

void program_expect_running(pid_t program)
{
    bool has_ended = waitpid(program, NULL, WNOHANG) != 0;
    if (has_ended)
        show_output();
    require(!has_ended, "keep a server running");
}

struct usage program_run(const char *const *arguments)
{
    struct rusage used;
    int status = -1;
    double start = wall_seconds();
    wait4(program_start(arguments), &status, 0, &used);
    if (status != 0)
        show_output();
    require(status == 0, "run a program to its end");
    return (struct usage){(double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                              (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6,
                          wall_seconds() - start};
}

/* Returns the second word of the first line that has the prefix, in a file of /proc/PID. */
static double read_figure(pid_t program, const char *name, const char *prefix)
{
    char text[128], *figure = NULL;
    snprintf(text, sizeof text, "/proc/%d/%s", program, name);
    FILE *file = fopen(text, "r");
    require(file, "read a program's figures");
    while (!figure && fgets(text, sizeof text, file))
        figure = strncmp(text, prefix, strlen(prefix)) == 0 ? strchr(text, ' ') : NULL;
    fclose(file);
    require(figure, "find a program's figure");
    return strtod(figure, NULL);
}

double program_written(pid_t program)
{
    return read_figure(program, "io", "wchar:");
}

double program_resident(pid_t program)
{
    return read_figure(program, "statm", "") * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}
