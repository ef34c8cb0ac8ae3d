#include "dsp/binaural/grid.h"

#include "base/macros.h"
#include "base/units.h"

#define RADIANS_PER_STEP (TABLE_DEGREES / DEGREES_PER_RADIAN)

/* The table could not tell directions apart that are closer than this. */
#define SAME_DIRECTION_DEGREES 2.4f

/* Returns the cosine of a ring's elevation. */
static float ring_radius(uint32_t ring)
{
    return fmaxf(sinf((float)ring * RADIANS_PER_STEP), 0);
}

static uint32_t nearest_measured_ring(const struct grid *grid, uint32_t ring)
{
    return MIN(MAX(ring, grid->lowest_ring), grid->highest_ring);
}

/* A direction that was measured at several distances takes the furthest. */
static void add_direction(struct grid *grid, const struct measurements *measurements,
                          uint32_t index)
{
    const float same = cosf(SAME_DIRECTION_DEGREES / DEGREES_PER_RADIAN);
    float distance = vec3_length(measurements->positions[index]);
    struct vec3 direction = vec3_scale(measurements->positions[index], 1 / distance);
    uint32_t at = 0;
    while (at < grid->count && vec3_dot(grid->directions[at], direction) < same)
        at++;
    if (at == grid->count)
        grid->count++;
    else if (distance < 1.05f * vec3_length(measurements->positions[grid->measurements[at]]))
        return;
    grid->measurements[at] = index;
    grid->directions[at] = direction;

    uint32_t ring = (uint32_t)lroundf(acosf(clampf(-direction.z, -1, 1)) / RADIANS_PER_STEP);
    grid->lowest_ring = MIN(grid->lowest_ring, ring);
    grid->highest_ring = MAX(grid->highest_ring, ring);
}

/* The nearest directions overall could all lie on one ring, if the rings are far apart. So each
 * side gives one, and they are weighted by the inverse square of their distance. */
static struct grid_point find_neighbours(const struct grid *grid, uint32_t ring, uint32_t step)
{
    bool is_pole = ring == 0 || ring == TABLE_RINGS - 1;
    float azimuth = is_pole ? 0 : (float)step * RADIANS_PER_STEP, radius = ring_radius(ring);
    struct vec3 point = {radius * cosf(azimuth), radius * sinf(azimuth),
                         -cosf((float)ring * RADIANS_PER_STEP)};
    struct vec3 sideways = {-sinf(azimuth), cosf(azimuth), 0};
    struct vec3 upwards = vec3_cross(point, sideways);

    struct grid_point found = {0};
    float gaps[GRID_NEIGHBOURS] = {INFINITY, INFINITY, INFINITY, INFINITY}, total = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        struct vec3 direction = grid->directions[i];
        float along = vec3_dot(direction, sideways), across = vec3_dot(direction, upwards);
        float gap = 1 - vec3_dot(direction, point);
        int side = 2 * (along + across > 0) + (along - across > 0);
        if (gap < gaps[side]) {
            gaps[side] = gap;
            found.neighbours[side] = i;
        }
    }
    for (int side = 0; side < GRID_NEIGHBOURS; side++)
        total += found.shares[side] = 1 / fmaxf(gaps[side], 1e-7f);
    for (int side = 0; side < GRID_NEIGHBOURS; side++)
        found.shares[side] /= total;
    return found;
}

static void measure_areas(struct grid *grid)
{
    float total = 0;
    for (uint32_t ring = 0; ring < TABLE_RINGS; ring++)
        total += ring_radius(ring) * TABLE_AZIMUTHS;
    for (uint32_t ring = 0; ring < TABLE_RINGS; ring++) {
        const struct grid_point *points = grid->points[nearest_measured_ring(grid, ring)];
        float area = ring_radius(ring) / total;
        for (const struct grid_point *point = points; point < points + TABLE_AZIMUTHS; point++) {
            for (int side = 0; side < GRID_NEIGHBOURS; side++)
                grid->areas[point->neighbours[side]] += area * point->shares[side];
        }
    }
}

struct grid *grid_create(struct arena *arena, const struct measurements *measurements)
{
    struct grid *grid = ARENA_NEW(arena, struct grid, 1);
    grid->measurements = ARENA_NEW(arena, uint32_t, measurements->count);
    grid->directions = ARENA_NEW(arena, struct vec3, measurements->count);
    grid->areas = ARENA_NEW(arena, float, measurements->count);
    grid->lowest_ring = TABLE_RINGS - 1;
    for (uint32_t i = 0; i < measurements->count; i++)
        add_direction(grid, measurements, i);
    for (uint32_t ring = grid->lowest_ring; ring <= grid->highest_ring; ring++) {
        for (uint32_t step = 0; step < TABLE_AZIMUTHS; step++)
            grid->points[ring][step] = find_neighbours(grid, ring, step);
    }
    measure_areas(grid);
    return grid;
}

/* Returns the mean of a ring over both ears, which has no side. */
static struct ear_response mean_of_ring(const struct ear_response ring[TABLE_AZIMUTHS])
{
    struct ear_response mean = {0};
    for (uint32_t step = 0; step < TABLE_AZIMUTHS; step++)
        ear_response_add(&mean, &ring[step], 1.0f / TABLE_AZIMUTHS);
    for (int i = 0; i < HEAD_FILTERS; i++) {
        float both = (mean.weights[LEFT_EAR][i] + mean.weights[RIGHT_EAR][i]) / 2;
        mean.weights[LEFT_EAR][i] = mean.weights[RIGHT_EAR][i] = both;
    }
    return mean;
}

/* Beyond the last measured ring, the weights ease towards that ring's mean, which they reach at the
 * pole. The delay shrinks with the ring, as it would on a sphere. */
static void extrapolate_ring(struct ear_response table[TABLE_RINGS][TABLE_AZIMUTHS], uint32_t ring,
                             uint32_t measured)
{
    float pole = ring < measured ? 0 : TABLE_RINGS - 1;
    float way = ((float)ring - (float)measured) / (pole - (float)measured);
    float share = way * way * (3 - 2 * way);
    float shrinkage = fminf(ring_radius(ring) / fmaxf(ring_radius(measured), 1e-3f), 1);
    struct ear_response mean = mean_of_ring(table[measured]);
    for (uint32_t step = 0; step < TABLE_AZIMUTHS; step++) {
        struct ear_response response = {0};
        ear_response_add(&response, &table[measured][step], 1 - share);
        ear_response_add(&response, &mean, share);
        response.delay = table[measured][step].delay * shrinkage;
        table[ring][step] = response;
    }
}

void grid_fill_table(const struct grid *grid, const struct ear_response *responses,
                     struct ear_response table[TABLE_RINGS][TABLE_AZIMUTHS])
{
    for (uint32_t ring = grid->lowest_ring; ring <= grid->highest_ring; ring++) {
        for (uint32_t step = 0; step < TABLE_AZIMUTHS; step++) {
            const struct grid_point *point = &grid->points[ring][step];
            table[ring][step] = (struct ear_response){0};
            for (int side = 0; side < GRID_NEIGHBOURS; side++)
                ear_response_add(&table[ring][step], &responses[point->neighbours[side]],
                                 point->shares[side]);
        }
    }
    for (uint32_t ring = 0; ring < TABLE_RINGS; ring++) {
        if (nearest_measured_ring(grid, ring) != ring)
            extrapolate_ring(table, ring, nearest_measured_ring(grid, ring));
    }
}
