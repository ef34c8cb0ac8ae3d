#include "engine/nodes/joins.h"

#include "engine/sound.h"
#include "engine/state.h"

void joins_bequeath(struct node *node)
{
    struct play *play = node->play;
    struct engine *engine = play->engine;
    if (play_now(play) == play->started_at || !node->clip.placed)
        return;
    struct voicing voicing;
    struct placement placement;
    sound_of_clip(node, &voicing, &placement);
    engine->joins.legacies[engine->joins.turn++ % COUNT_OF(engine->joins.legacies)] =
        (struct legacy){
            .play = play->serial,
            .motion = node->clip.playhead,
            .def = node->def,
            .frame = engine->now,
            .voice = node->clip.voice,
            .fade = node->clip.voice ? node->clip.voice->fade : glide_resting(1),
            .tone = clip_tone(node, &voicing, &placement),
            .step = clip_step(node, voicing_semitones(&voicing), placement.doppler),
        };
}

/* From an earlier pass of the same node if there is one, else from the latest. */
const struct legacy *joins_find(const struct node *node)
{
    const struct engine *engine = node->play->engine;
    const struct joins *joins = &engine->joins;
    const struct legacy *latest = NULL;
    for (uint32_t age = 1; age <= COUNT_OF(joins->legacies); age++) {
        const struct legacy *legacy =
            &joins->legacies[(joins->turn - age) % COUNT_OF(joins->legacies)];
        if (legacy->frame != engine->now)
            break;
        if (legacy->play != node->play->serial)
            continue;
        if (legacy->def == node->def)
            return legacy;
        latest = latest ? latest : legacy;
    }
    return latest;
}

void joins_forget(struct joins *joins, const struct voice *voice)
{
    for (size_t i = 0; i < COUNT_OF(joins->legacies); i++) {
        if (joins->legacies[i].voice == voice)
            joins->legacies[i].voice = NULL;
    }
}
