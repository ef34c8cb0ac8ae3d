/* The trap catches a thread that allocates, frees, locks, waits, logs or does I/O.
 *
 * The linker's --wrap sends the program's own calls of such functions through the trap. What a
 * shared library does on the thread's behalf is seen by a sanitizer's allocator, if there is one,
 * and by the kernel's count of the thread's reads and writes, if it keeps one. */
#pragma once

void trap_install(void);

/* The calling thread is watched from trap_arm() to trap_disarm(), which returns the name of the
 * first forbidden call, or NULL. */
void trap_arm(void);
const char *trap_disarm(void);

/* Returns how often the calling thread has asked the kernel to read or write, apart from this
 * function's own reads. Returns 0 where the kernel keeps no count. */
long trap_transfers(void);
