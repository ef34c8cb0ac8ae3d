/* Clocks, in seconds, and the order statistics of what they measure. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

double wall_seconds(void);
double thread_seconds(void);
double process_seconds(pid_t process); /* of CPU, on all its threads */
void rest(double seconds);

/* The value that this fraction of them do not exceed. It sorts them. */
double quantile(double *values, size_t count, double fraction);
