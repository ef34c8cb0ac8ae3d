#include "dsp/binaural/components.h"

#include <math.h>
#include <string.h>

#include "dsp/simd/kernels.h"

enum { ITERATIONS = 40 };

float dot_product(const float *a, const float *b, uint32_t size)
{
    double sum = 0;
    for (uint32_t i = 0; i < size; i++)
        sum += (double)a[i] * b[i];
    return (float)sum;
}

/* A little is added to the diagonal, so that even rows that are all alike give enough components.
 */
static float *find_covariance(struct arena *arena, const float *rows, uint32_t count, uint32_t size)
{
    float *covariance = arena_alloc(arena, size, size * sizeof(float));
    float *scales = ARENA_NEW(arena, float, count), *column = ARENA_NEW(arena, float, count);
    for (size_t row = 0; row < count; row++)
        scales[row] = 1 / dot_product(rows + row * size, rows + row * size, size) / (float)count;
    for (size_t i = 0; i < size; i++) {
        for (size_t row = 0; row < count; row++)
            column[row] = scales[row] * rows[row * size + i];
        kernels_for(ISA_PORTABLE)->sum_rows(rows, size, column, count, covariance + i * size, size);
        covariance[i * size + i] += 1e-4f;
    }
    return covariance;
}

/* Makes a vector orthonormal to those that lie before it. */
static void orthonormalise(const float *first, float *vector, uint32_t size)
{
    for (const float *other = first; other < vector; other += size) {
        float shared = dot_product(vector, other, size);
        for (uint32_t i = 0; i < size; i++)
            vector[i] -= shared * other[i];
    }
    float scale = 1 / sqrtf(dot_product(vector, vector, size));
    for (uint32_t i = 0; i < size; i++)
        vector[i] *= scale;
}

/* Each product with the covariance turns the vectors further towards where the rows vary most. */
float *components_find(struct arena *arena, const float *rows, uint32_t count, uint32_t size,
                       uint32_t wanted)
{
    const float *covariance = find_covariance(arena, rows, count, size);
    float *components = arena_alloc(arena, wanted, size * sizeof(float));
    float *before = ARENA_NEW(arena, float, size);
    for (size_t k = 0; k < wanted; k++)
        components[k * size + k] = 1;
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        for (size_t k = 1; k < wanted; k++) {
            float *vector = components + k * size;
            memcpy(before, vector, size * sizeof *before);
            kernels_for(ISA_PORTABLE)->sum_rows(covariance, size, before, size, vector, size);
            /* The second pass removes what rounding left in the first. */
            orthonormalise(components, vector, size);
            orthonormalise(components, vector, size);
        }
    }
    return components;
}
