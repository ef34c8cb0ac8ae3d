/* Reads the impulse responses of a head from a SOFA file (AES69), as they were measured. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/vec3.h"

/* There is at least one measurement, and every number is finite. The left ear comes first. */
struct sofa {
    float rate;
    uint32_t count, length;
    struct vec3 *positions; /* x is ahead, y is to the left and z is up. None is at the origin. */
    float *responses;       /* Each measurement has `length` samples for each of the two ears. */
    float *delays;          /* Each response starts after its own number of samples. */
};

/* Returns the path of the head that comes with libmysofa. */
const char *sofa_default_path(void);

/* Reads a file of the SimpleFreeFieldHRIR convention into the arena, which must not have
 * `on_exhaustion` set. On failure it writes the cause, without the path, and returns false. */
bool sofa_read(struct sofa *sofa, struct arena *arena, const char *path, char *cause, size_t size);
