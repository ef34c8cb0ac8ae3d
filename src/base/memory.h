/* Tells the system which memory is about to be used and which is done with. Both calls are only
 * hints, and neither is for the audio thread. */
#pragma once

#include <stddef.h>

/* Maps its pages now, so that their first use is no page fault. It changes no byte, so another
 * thread may be using them. */
void memory_warm(void *bytes, size_t size);

/* For after much has been freed. malloc() would keep it, apart for each thread that loaded. */
void memory_give_back(void);
