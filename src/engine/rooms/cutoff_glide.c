#include "engine/rooms/cutoff_glide.h"

#define GLIDE_SECONDS 0.1
/* A change of less than a semitone needs no glide. If the project has no `muffle_rungs_hz`, a
 * cutoff moves in steps smaller than this. */
#define LEAST_RATIO 1.06f

float cutoff_glide_follow(struct cutoff_glide *glide, const struct rooms *rooms,
                          struct source *source, float cutoff, bool at_once)
{
    int64_t now = rooms->clock->now;
    float rung = muffle_snap(&rooms->model->acoustics, cutoff);
    double length = GLIDE_SECONDS * rooms->clock->rate;
    if (at_once) {
        glide->end = 0;
    } else if (rung > glide->to * LEAST_RATIO || rung * LEAST_RATIO < glide->to) {
        glide->from = glide->current;
        glide->end = now + (int64_t)length;
    }
    glide->current = glide->to = rung;
    if (now < glide->end) {
        glide->current *= powf(glide->from / rung, (float)((glide->end - now) / length));
        source_keep_moving(source, glide->end);
    }
    return glide->current;
}
