/* Runs foleyd and its peers as child processes, which end with the benchmark however it ends. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

struct usage {
    double cpu, wall; /* Both times are in seconds. */
};

/* Returns the path of a program that was built beside this one. It lasts until the next call. */
const char *program_beside(const char *name);
bool program_exists(const char *name);

/* Starts a program whose output goes to the file output.txt. `arguments` ends with NULL. */
pid_t program_start(const char *const *arguments);
/* Gives the program these descriptors as its standard input and, unless it is -1, its output. */
pid_t program_start_piped(const char *const *arguments, int input, int printed);
void program_expect_running(pid_t program);
void program_stop(pid_t program);

/* Runs the program to its end, which must be a success. */
struct usage program_run(const char *const *arguments);
/* Copies the last line that the latest program printed, without its line break. */
void program_last_line(char *line, int size);

double program_resident(pid_t program); /* The size is in MiB. */
/* Returns the bytes that the program has passed to write(), whatever they went to. */
double program_written(pid_t program);
