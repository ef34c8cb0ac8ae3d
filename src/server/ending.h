/* The end of the process, which nothing can put off: not a worker, a device, a disk or the loop. */
#pragma once

#include <stdbool.h>

/* From now on SIGINT and SIGTERM call ending_begin(), rather than end the process at once. */
void ending_catch_signals(void);

/* Whatever it is doing, the process exits within two seconds of the first call. */
void ending_begin(void);
bool ending_has_begun(void);

/* What it would mean if time ran out now. It is ENDING_WELL at first. */
enum ending { ENDING_WELL, ENDING_FAILED, ENDING_WITH_FILES_OPEN };
void ending_expect(enum ending ending);
