/* What libuv's threads lack. Joining, mutexes and semaphores are libuv's own. */
#pragma once

#include <stdbool.h>
#include <uv.h>

/* Starts a thread that blocks every signal, as do the threads that it starts. Returns false, with
 * the cause logged, on failure. */
bool thread_start(uv_thread_t *thread, void (*run)(void *context), void *context);

/* Lets a thread end without being joined. */
void thread_detach(uv_thread_t thread);

/* Ends the calling thread, and runs the clean-up handlers that its library has set. */
_Noreturn void thread_exit(void);

/* Returns the kernel's number for the calling thread, which is never 0. */
int thread_id(void);
bool thread_is_alive(int id);
