/* Declares clocks, which count in seconds, and the order statistics of what they measure. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

double wall_seconds(void);
double thread_seconds(void);
double process_seconds(pid_t process); /* Returns a process's CPU time, on all its threads. */
void sleep_seconds(double seconds);

/* Sorts the values, and returns the one that this fraction of them do not exceed. */
double quantile(double *values, size_t count, double fraction);
