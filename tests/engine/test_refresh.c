/* Tests that refreshing only stale plays gives what refreshing all plays does. Each random session
 * runs twice, once as usual and once with every play refreshed in every block, and the clips are
 * compared. A difference means that some change does not invalidate the plays that depend on it.
 * FOLEYD_SEEDS=N runs N sessions. */
#include <stdlib.h>

#include "engine/modules.h"
#include "osc/packet.h"
#include "support/examples.h"
#include "support/harness.h"

enum { RATE = 16000, BLOCK = 128, BLOCKS = 120, MOST_CLIPS = 128, USUAL_SEEDS = 40 };

struct clip_record {
    uint32_t play, clip;
    enum voice_state silence;
    bool is_real;
    float gain, semitones, lowpass, highpass, pan;
};

struct block_record {
    uint32_t count;
    struct clip_record clips[MOST_CLIPS];
};

/* A paused play is left alone, since its changes are meant to wait until it is resumed. */
static void invalidate_every_play(struct engine *engine)
{
    LIST_EACH(struct play, play, &engine->plays.all, among_all) {
        if (!play->clock.is_paused)
            play_invalidate(play, STALE_VALUES);
    }
}

static struct clip_record record_clip(const struct node *node)
{
    const struct player *clip = &node->player;
    struct voice_params own = player_refreshed_params(clip);
    const struct voice_params *params = clip->voice ? &clip->voice->params : &own;
    return (struct clip_record){play_key(node->play),
                                clip->track.clip->id,
                                clip->silence,
                                clip->voice != NULL,
                                own.gain * clip->submix_gains.distance,
                                clip->semitones,
                                params->lowpass,
                                params->highpass,
                                params->panning.direction.right};
}

static void record_block(const struct engine *engine, struct block_record *block)
{
    block->count = 0;
    LIST_EACH(struct play, play, &engine->plays.all, among_all) {
        NODE_EACH(node, play->top) {
            if (node_is_sounding(node) && block->count < MOST_CLIPS)
                block->clips[block->count++] = record_clip(node);
        }
    }
}

/* Most movements stay near the rooms, and some go out of earshot. */
static const char *any_movement(struct random *random)
{
    static const char *const things[] = {"listener/0", "listener/0", "emitter/hero",
                                         "emitter/crowd"};
    static const char *const vectors[] = {"position", "position", "velocity", "forward"};
    const char *thing = things[random_below(random, COUNT_OF(things))];
    const char *vector = vectors[random_below(random, COUNT_OF(vectors))];
    double reach = random_below(random, 4) ? 5 : 60, x = random_between(random, -reach, reach);
    return textf("/%s/%s %g 0 %g", thing, vector, x, random_between(random, -reach, reach));
}

static const char *any_opening(struct random *random)
{
    static const char *const portals[] = {"door", "hatch", "stairs", "drain"};
    const char *portal = portals[random_below(random, COUNT_OF(portals))];
    return textf("/portal/%s/open %g", portal, random_between(random, 0, 1));
}

static const char *any_line(struct random *random)
{
    size_t count = 0;
    const struct example *examples = examples_accepted(&count);
    const struct example *example = &examples[random_below(random, count)];
    if (random_below(random, 80) == 0)
        return example_definition(random);
    if (random_below(random, 10) == 0)
        return any_opening(random);
    /* Profiles are left out, because the second run could load those that the first one saved. */
    if (random_below(random, 3) == 0 || example->row->operation == OP_STAGES)
        return any_movement(random);
    return textf("%s %s", example_address(example->row, random), example->arguments);
}

/* The project needs ample voices, since two nearly equal plays may fairly be ranked either way. */
static const char *project_with_ample_voices(void)
{
    static struct text_buffer project;
    project.length = 0;
    buffer_printf(&project, "settings: {voices: {real: 200}}%s", strchr(example_project, '\n'));
    memcpy(strstr(project.text, "max_players: 8, "), "max_players: 99,",
           strlen("max_players: 99,"));
    return project.text;
}

static void run_session(uint64_t seed, bool refreshes_all, struct block_record *blocks)
{
    struct random random = {seed};
    struct harness *harness =
        harness_open(project_with_ample_voices(), .rate = RATE, .block = BLOCK, .seed = seed);
    for (int block = 0; block < BLOCKS; block++) {
        if (block % 30 == 0)
            harness_send_at(harness, 0, OSC_NOW, textf("%s\n%s", example_scene, example_revival));
        for (uint32_t count = random_below(&random, 3); count > 0; count--)
            harness_send(harness, 0, any_line(&random));
        if (refreshes_all)
            invalidate_every_play(harness->core.engine);
        harness_run_to(harness, (double)(block + 1) * BLOCK / RATE);
        record_block(harness->core.engine, &blocks[block]);
    }
}

static bool are_near(float a, float b, float ratio)
{
    return fabsf(a - b) <= ratio * fmaxf(fabsf(a), fabsf(b)) + 1e-5f;
}

/* A virtual clip's level need only be roughly right, because only the ranking reads it. */
static const char *difference_between(const struct clip_record *a, const struct clip_record *b)
{
    const float exactly = 1e-3f, roughly = 0.03f;
    if (a->play != b->play || a->clip != b->clip)
        return "the clip";
    if (a->silence != b->silence)
        return "the state";
    if (!are_near(a->gain, b->gain, a->is_real ? exactly : roughly))
        return "the level";
    if (!are_near(a->semitones, b->semitones, exactly))
        return "the pitch";
    if (!a->is_real || !b->is_real)
        return NULL;
    if (!are_near(a->lowpass, b->lowpass, exactly) || !are_near(a->highpass, b->highpass, exactly))
        return "a filter";
    return are_near(a->pan, b->pan, exactly) ? NULL : "the pan";
}

static const char *compare_blocks(const struct block_record *lazy, const struct block_record *full)
{
    const char *difference = lazy->count == full->count ? NULL : "the number of clips";
    for (uint32_t i = 0; !difference && i < lazy->count; i++)
        difference = difference_between(&lazy->clips[i], &full->clips[i]);
    return difference;
}

TEST(lazy_refreshing_gives_what_refreshing_everything_does)
{
    static struct block_record lazy[BLOCKS], full[BLOCKS];
    const char *wanted = getenv("FOLEYD_SEEDS");
    uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : USUAL_SEEDS, clips = 0;
    examples_accepted(&(size_t){0});
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        run_session(seed, false, lazy);
        run_session(seed, true, full);
        for (int block = 0; block < BLOCKS; block++) {
            const char *difference = compare_blocks(&lazy[block], &full[block]);
            if (difference)
                fail_msg("seed %d, block %d: %s differs", (int)seed, block, difference);
            clips += lazy[block].count;
        }
    }
    assert_true(clips > 5 * BLOCKS * seeds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lazy_refreshing_gives_what_refreshing_everything_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
