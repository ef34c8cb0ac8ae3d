#include "dsp/model_head.h"

#include <string.h>

#include "base/units.h"

enum { MAX_COUNT = 1024, LENGTH = 160 };

struct vec3 direction_at(double azimuth, double elevation)
{
    double round = azimuth * PI / 180, up = elevation * PI / 180;
    return (struct vec3){(float)(cos(round) * cos(up)), (float)(sin(round) * cos(up)),
                         (float)sin(up)};
}

double model_delay(struct vec3 direction)
{
    return 0.0007 * direction.y;
}

/* The side sets the level of the treble, and the height and the front set how strong an echo is. */
static void write_response(float *response, size_t start, float side, struct vec3 direction,
                           struct model_options options)
{
    memset(response, 0, LENGTH * sizeof *response);
    size_t gap = (size_t)lroundf(options.rate / 24000), echo = 3 * gap;
    float tilt = 0.35f * side, bounce = 0.2f * direction.z + 0.1f * direction.x;
    response[start] = 1 + tilt - bounce;
    response[start + gap] = -tilt;
    response[start + echo] = bounce;
    for (size_t i = 1; i < LENGTH && options.is_coloured; i++)
        response[i] += 0.7f * response[i - 1];
}

const struct measurements *model_head(struct model_options options)
{
    static struct vec3 positions[MAX_COUNT];
    static float responses[MAX_COUNT * EARS * LENGTH], delays[MAX_COUNT * EARS];
    static struct measurements measurements;
    uint32_t count = 0;
    for (int elevation = options.lowest; elevation <= options.highest; elevation += options.step) {
        for (int azimuth = 0; azimuth < 360; azimuth += options.step, count++) {
            struct vec3 direction = direction_at(azimuth, elevation);
            positions[count] = vec3_scale(direction, 1.5f);
            for (uint32_t ear = 0; ear < EARS; ear++) {
                float sign = ear == LEFT_EAR ? 1 : -1;
                double late = fmax(-sign * model_delay(direction), 0) * options.rate;
                delays[count * EARS + ear] = options.has_delay_field ? (float)late : 0;
                write_response(responses + (count * EARS + ear) * LENGTH,
                               options.has_delay_field ? 0 : (size_t)lround(late),
                               sign * direction.y, direction, options);
            }
        }
    }
    measurements = (struct measurements){options.rate, count, LENGTH, positions, responses, delays};
    return &measurements;
}
