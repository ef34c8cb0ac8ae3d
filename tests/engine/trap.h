/* Catches a thread that allocates, frees, locks, waits, logs or does I/O.
 *
 * The linker's --wrap leads all of the program's own calls of such functions through here. What a
 * shared library does on its behalf is seen by a sanitizer's allocator, if there is one, and by the
 * kernel's count of the thread's reads and writes, if it keeps one. */
#pragma once

void trap_install(void);

/* Between these, the calling thread is watched. The second returns the name of the first thing
 * that it should not have done, or NULL. */
void trap_arm(void);
const char *trap_disarm(void);

/* How often the calling thread has asked the kernel to read or write, but for asking this.
 * Always 0 where the kernel does not tell. */
long trap_transfers(void);
