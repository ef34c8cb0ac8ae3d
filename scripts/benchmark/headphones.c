/* Measures what headphones cost, and how soon they are ready. */
#include <math.h>

#include "program.h"
#include "remote.h"
#include "scenes.h"
#include "stopwatch.h"

enum { GAME_VOICES = 64, GAME_BUSES = 8, STARTS = 5 };

/* The listener turns about 60 times a second. */
static void turn_listener(struct rig *rig)
{
    double angle = (double)rig->blocks * BLOCK / RATE;
    if (rig->blocks % 3 == 0)
        rig_send(rig, "/listener/0/forward %f 0 %f", sin(angle), cos(angle));
}

static const struct game {
    const char *name;
    bool is_plain;
    void (*before_block)(struct rig *rig);
} games[] = {
    {"pitched and filtered", false, NULL},
    {"the same, the listener turning", false, turn_listener},
    {"plain", true, NULL},
    {"the same, the listener turning", true, turn_listener},
};

static void open_game(struct rig *rig, const struct game *game, enum isa isa, bool is_binaural)
{
    FILE *project = rig_project();
    fputs("buses:\n", project);
    for (int bus = 0; bus < GAME_BUSES; bus++)
        fprintf(project, "  b%d: {}\n", bus);
    fputs("events:\n", project);
    for (int clip = 0; clip < CLIPS; clip++)
        fprintf(project, "  e%d: {clip: %d.wav, loop: true, bus: b%d}\n", clip, clip,
                clip % GAME_BUSES);
    rig_open(rig, project, isa);
    if (is_binaural)
        rig_use_headphones(rig);
    post_voices(rig, GAME_VOICES, game->is_plain, -12, 3);
    rig->before_block = game->before_block;
}

static void usual_game(void)
{
    printf("%d voices on %d buses, in us a block\n%-42s %7s %10s\n", GAME_VOICES, GAME_BUSES, "",
           "stereo", "headphones");
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        for (size_t g = 0; g < COUNT_OF(games) && kernels_for(isa); g++) {
            struct rig rigs[2];
            double costs[2];
            for (int i = 0; i < 2; i++)
                open_game(&rigs[i], &games[g], isa, i == 1);
            measure_and_close(rigs, 2, costs);
            printf("%-9s %-32s %7.1f %10.1f  %.2fx\n", isa_name(isa), games[g].name, costs[0],
                   costs[1], costs[1] / costs[0]);
        }
    }
}

/* A daemon reads its head only once, so each run starts another. */
static void time_until_ready(void)
{
    double walls[STARTS], cpus[STARTS];
    folder_finish(looping_events("high", GAME_VOICES, 0));
    for (int i = 0; i < STARTS; i++) {
        struct remote daemon;
        remote_start_foleyd(&daemon, folder_path("foley.yaml"), NULL);
        double wall = wall_seconds(), cpu = process_seconds(daemon.program);
        remote_send(&daemon, "/headphones 1");
        remote_send(&daemon, "/sync");
        remote_await(&daemon, "/synced");
        walls[i] = wall_seconds() - wall;
        cpus[i] = process_seconds(daemon.program) - cpu;
        require(remote_ask(&daemon, "/headphones") == 1, "turn headphones on");
        remote_stop(&daemon);
    }
    printf("The default head is ready after %.3f s, with %.3f s of CPU\n",
           quantile(walls, STARTS, 0.5), quantile(cpus, STARTS, 0.5));
}

void headphones(void)
{
    binaural_peers();
    putchar('\n');
    usual_game();
    putchar('\n');
    time_until_ready();
    putchar('\n');
    head_accuracy();
}
