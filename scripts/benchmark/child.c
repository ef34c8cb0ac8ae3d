/* Measures how soon a child on the demo prints its port, and how soon it ends after its input. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "folder.h"
#include "program.h"
#include "scenes.h"
#include "stopwatch.h"

enum { STARTS = 21 };

static void run_child(double *until_port, double *until_exit)
{
    int input[2] = {-1, -1}, output[2] = {-1, -1}, status = -1;
    require(pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0, "make pipes");
    double start = wall_seconds();
    pid_t program = program_start_piped(
        (const char *[]){program_beside("foleyd"), "--child", "--device", "null", NULL}, input[0],
        output[1]);
    close(input[0]);
    close(output[1]);
    char line[32] = "";
    require(read(output[0], line, sizeof line - 1) > 0 && strncmp(line, "port ", 5) == 0,
            "read a child's port");
    *until_port = wall_seconds() - start;

    start = wall_seconds();
    close(input[1]);
    require(waitpid(program, &status, 0) == program && status == 0, "see a child end well");
    *until_exit = wall_seconds() - start;
    close(output[0]);
}

static void print_row(const char *name, double *times)
{
    printf("%-36s %7.1f %7.1f %7.1f\n", name, 1e3 * quantile(times, STARTS, 0),
           1e3 * quantile(times, STARTS, 0.5), 1e3 * quantile(times, STARTS, 1));
}

void child(void)
{
    double until_port[STARTS], until_exit[STARTS];
    for (int i = 0; i < STARTS; i++)
        run_child(&until_port[i], &until_exit[i]);
    printf("%-36s %7s %7s %7s\n", "A child on the demo, in ms", "least", "median", "most");
    print_row("from its start to its port", until_port);
    print_row("from its input's end to its exit", until_exit);
}
