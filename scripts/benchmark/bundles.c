/* Measures the longest block while the engine works through one very large bundle. */
#include <math.h>

#include "osc/packet.h"
#include "osc/script.h"
#include "scenes.h"
#include "stopwatch.h"

enum { RUNS = 5, MOST_BLOCKS = 4096, AFTERMATH_BLOCKS = 250, PLAYS = 4000 };

static const struct bundle {
    const char *name;
    const char *event; /* So many plays of this event are there before. */
    int plays;
    const char *message;
    int copies;
} bundles[] = {
    {"10000 posts against a quietest limit of 1000 plays", "limited", 1000, "/post limited", 10000},
    {"1000 of /stop, on 4000 plays with long releases", "slow", PLAYS, "/stop", 1000},
    {"one /stop, on 4000 plays that end at once", "e0", PLAYS, "/stop", 1},
    {"a pause of the master, on 4000 plays", "e0", PLAYS, "/bus/master/paused 1", 1},
    {"50 of /voices, on 4000 plays", "slow", PLAYS, "/voices", 50},
    {"50 of /scene, on 4000 plays", "slow", PLAYS, "/scene", 50},
    {"a seek of 4000 plays, each through 300 clips", "short", PLAYS, "/play/*/time 600", 1},
    {"a seek of one play through 100000 clips", "long", 1, "/play/*/time 200000", 1},
};

static void write_sequence(FILE *project, const char *name, int clips)
{
    fprintf(project, "  %s: {sequence: [", name);
    for (int i = 0; i <= clips; i++)
        fprintf(project, "%d.wav, ", i % CLIPS);
    fputs("]}\n", project);
}

/* One real voice leaves the mixing out of the times. */
static FILE *write_project(const struct bundle *bundle)
{
    FILE *project = looping_events("high", 1, 2 * PLAYS);
    fputs("  limited: {clip: 0.wav, loop: true, limit: {plays: 1000, steal: quietest}}\n"
          "  slow: {clip: 0.wav, loop: true, envelope: {release: 100}}\n",
          project);
    write_sequence(project, "short", 300);
    write_sequence(project, "long", bundle->plays == 1 ? 100000 : 1);
    return project;
}

/* Returns how many blocks the bundle takes, and lowers each one's least time. */
static size_t run_bundle(struct rig *rig, const char *message, int copies, double *least)
{
    FILE *file = folder_create("script.txt");
    for (int i = 0; i < copies; i++)
        fprintf(file, "0 %s\n", message);
    folder_finish(file);
    struct script *script = script_load(folder_path("script.txt"), RATE);
    require(script, "read a script");
    size_t size = 0, blocks = 0;
    const void *bytes = script_take_bundle(script, OSC_NOW, &size);
    control_receive(rig->core.control, &(struct client){0}, bytes, size);
    script_free(script);
    for (size_t block = 0; block < blocks + AFTERMATH_BLOCKS; block++) {
        require(block < MOST_BLOCKS, "finish a bundle");
        blocks += control_has_work(rig->core.control);
        least[block] = fmin(least[block], rig_block(rig));
    }
    return blocks;
}

void large_bundles(void)
{
    printf("%-52s %7s %s\n", "One bundle", "blocks", "worst, us");
    for (const struct bundle *bundle = bundles; bundle < bundles + COUNT_OF(bundles); bundle++) {
        static double times[MOST_BLOCKS], ignored[MOST_BLOCKS];
        size_t blocks = 0;
        for (size_t block = 0; block < MOST_BLOCKS; block++)
            times[block] = INFINITY;
        for (int run = 0; run < RUNS; run++) {
            struct rig rig;
            char post[64];
            snprintf(post, sizeof post, "/post %s position 0 0 5", bundle->event);
            rig_open(&rig, write_project(bundle), ISA_COUNT);
            run_bundle(&rig, post, bundle->plays, ignored);
            blocks = run_bundle(&rig, bundle->message, bundle->copies, times);
            rig_close(&rig);
        }
        printf("%-52s %7zu %9.0f\n", bundle->name, blocks,
               quantile(times, blocks + AFTERMATH_BLOCKS, 1));
    }
}
