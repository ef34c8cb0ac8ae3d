/* Loads shared libraries. libuv's uv_dlopen() will not do: it binds symbols at their first use,
 * which would send the audio thread into the dynamic linker. */
#pragma once

/* Binds every symbol at once, and keeps them from other libraries. Returns NULL on failure. */
void *shared_library_open(const char *path);
/* Describes this thread's latest failure to open a library. */
const char *shared_library_error(void);

/* Returns NULL if the library exports no such symbol. */
void *shared_library_find(void *library, const char *symbol);
void shared_library_close(void *library);
