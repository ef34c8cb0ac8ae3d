#include "dsp/binaural/head.h"

#include "base/macros.h"
#include "base/units.h"

struct ear_response head_response(const struct head *head, struct vec3 direction)
{
    const float steps_per_radian = DEGREES_PER_RADIAN / TABLE_DEGREES;
    float from_axis = sqrtf(direction.x * direction.x + direction.y * direction.y);
    float up = atan2f(from_axis, -direction.z) * steps_per_radian;
    float round = atan2f(direction.y, direction.x) * steps_per_radian + TABLE_AZIMUTHS;
    uint32_t ring = MIN((uint32_t)up, TABLE_RINGS - 2), azimuth = (uint32_t)round;
    up -= (float)ring;
    round -= (float)azimuth;

    struct ear_response response = {0};
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t above = corner / 2, beside = corner % 2;
        ear_response_add(&response, &head->table[ring + above][(azimuth + beside) % TABLE_AZIMUTHS],
                         (above ? up : 1 - up) * (beside ? round : 1 - round));
    }
    return response;
}
