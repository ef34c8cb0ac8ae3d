/* Measures a listener who walks among moving sources, with and without a large building. */
#include <math.h>
#include <time.h>

#include "base/random.h"
#include "scenes.h"
#include "stopwatch.h"

enum { COLUMNS = 40, ROWS = 25, PORTALS = 2000, SOURCES = 256, REACH = 6 };
enum { RUNS = 5, TIMED_BLOCKS = 1200, SETTLING_BLOCKS = 20 };

enum scene { NO_MAP, DRY_MAP, RINGING_MAP, POLYGON_MAP, SCENE_COUNT };

/* A room is this many metres each way, with a door in the middle of each wall. */
#define ROOM 4.0
#define WALKING_SPEED 1.5

/* In a map of polygons, each wall bends this far aside between a corner and its door. */
#define BEND 0.3

static void write_portal(FILE *project, int *count, int room, const char *beyond, double x,
                         double z, bool faces_x)
{
    struct random random = {(uint64_t)*count};
    fprintf(project,
            "    d%d: {between: [r%d, %s], position: [%g, 1, %g], size: [%d, 2, %d], open: %d}\n",
            (*count)++, room, beyond, x * ROOM, z * ROOM, !faces_x, faces_x,
            random_unit(&random) > 0.2);
}

/* A floor has twelve corners and is not convex. Opposite walls bend alike, so the rooms tile. */
static void write_floor(FILE *project, int x, int z)
{
    static const double corners[][2] = {
        {0, 0},       {2.8, 0},           {3.4, BEND}, {ROOM, 0}, {ROOM, 2.8}, {ROOM + BEND, 3.4},
        {ROOM, ROOM}, {3.4, ROOM + BEND}, {2.8, ROOM}, {0, ROOM}, {BEND, 3.4}, {0, 2.8},
    };
    fputs("height: [0, 3], floor: [", project);
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        fprintf(project, "[%g, %g], ", x * ROOM + corners[i][0], z * ROOM + corners[i][1]);
    fputs("]", project);
}

/* A fifth of the doors are closed. Doors to the outside make up the number of portals. */
static void write_map(FILE *project, enum scene scene)
{
    double wet = scene == DRY_MAP ? 0 : 0.3;
    int count = 0;
    char beyond[16];
    fprintf(project,
            "acoustics:\n  settings: {max_players: 256, unheard_loss_db: 200, max_reverbs: 4}\n"
            "  presets: {a: {reverb_wet: %g}, b: {reverb_wet: %g, decay: 3}}\n  zones:\n",
            wet, wet);
    for (int room = 0; room < COLUMNS * ROWS; room++) {
        int x = room % COLUMNS, z = room / COLUMNS;
        fprintf(project, "    r%d: {preset: %c, ", room, 'a' + room % 2);
        if (scene == POLYGON_MAP)
            write_floor(project, x, z);
        else
            fprintf(project, "box: [[%g, 0, %g], [%g, 3, %g]]", x * ROOM, z * ROOM, (x + 1) * ROOM,
                    (z + 1) * ROOM);
        fputs("}\n", project);
    }
    fputs("  portals:\n", project);
    for (int room = 0; room < COLUMNS * ROWS; room++) {
        int x = room % COLUMNS, z = room / COLUMNS;
        snprintf(beyond, sizeof beyond, "r%d", room + 1);
        if (x + 1 < COLUMNS)
            write_portal(project, &count, room, beyond, x + 1, z + 0.5, true);
        snprintf(beyond, sizeof beyond, "r%d", room + COLUMNS);
        if (z + 1 < ROWS)
            write_portal(project, &count, room, beyond, x + 0.5, z + 1, false);
    }
    for (int x = 0; x < COLUMNS; x++)
        write_portal(project, &count, x, "outside", x + 0.5, 0, false);
    for (int z = 0; count < PORTALS; z++)
        write_portal(project, &count, z * COLUMNS, "outside", 0, z + 0.5, true);
}

/* Walks up and down a row or a column of rooms, through their doors, weaving a little. */
static void walk(struct rig *rig, const char *who, int number, int x, int z, double phase)
{
    double metres = WALKING_SPEED * (double)rig->blocks * BLOCK / RATE + phase;
    double along = fabs(fmod(metres, 8 * ROOM) - 4 * ROOM) - 2 * ROOM, across = 0.4 * sin(metres);
    rig_send(rig, "%s%d/position %f 1.5 %f", who, number,
             (x + 0.5) * ROOM + (number % 2 ? across : along),
             (z + 0.5) * ROOM + (number % 2 ? along : across));
}

/* Everyone moves at once, about 60 times a second, as in a game. */
static void move_everyone(struct rig *rig)
{
    struct random random = {1};
    if (rig->blocks % 3 != 0)
        return;
    walk(rig, "/listener/", 0, COLUMNS / 2, ROWS / 2, 0);
    for (int i = 0; i < SOURCES; i++) {
        int x = COLUMNS / 2 - REACH + (int)random_below(&random, 2 * REACH + 1);
        int z = ROWS / 2 - REACH + (int)random_below(&random, 2 * REACH + 1);
        walk(rig, "/emitter/e", i, x, z, random_between(&random, 0, 8 * ROOM));
    }
}

static void open_scene(struct rig *rig, enum scene scene, bool plain)
{
    struct random random = {2};
    FILE *project = rig_project();
    fputs("events:\n", project);
    for (int clip = 0; clip < CLIPS; clip++)
        fprintf(project, "  e%d: {clip: %d.wav, loop: true, attenuation: {max: 1000}}\n", clip,
                clip);
    if (scene != NO_MAP)
        write_map(project, scene);
    rig_open(rig, project, ISA_COUNT);
    rig->before_block = move_everyone;
    for (int i = 0; i < SOURCES; i++) {
        double pitch = plain ? 0 : random_between(&random, -12, 12);
        rig_send(rig, "/post e%d emitter e%d pitch %f time %f", i % CLIPS, i, pitch,
                 floor(2 * RATE * random_unit(&random)) / RATE);
    }
}

struct timing {
    double blocks[TIMED_BLOCKS]; /* These are the audio thread's times. */
    double whole; /* This is the time for each block, with the work of reading its messages. */
};

/* Every run does the same work, so each cost is taken as its least over the runs. */
static void time_run(struct timing *timing, enum scene scene, bool plain, bool is_first)
{
    struct rig rig;
    open_scene(&rig, scene, plain);
    for (int block = 0; block < SETTLING_BLOCKS; block++)
        rig_block(&rig);
    clock_t start = clock();
    for (int block = 0; block < TIMED_BLOCKS; block++)
        timing->blocks[block] = fmin(rig_block(&rig), is_first ? INFINITY : timing->blocks[block]);
    double whole = 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / TIMED_BLOCKS;
    timing->whole = fmin(whole, is_first ? INFINITY : timing->whole);
    rig_close(&rig);
}

static double mean_of(const struct timing *timing)
{
    double sum = 0;
    for (int block = 0; block < TIMED_BLOCKS; block++)
        sum += timing->blocks[block];
    return sum / TIMED_BLOCKS;
}

static void compare(bool plain)
{
    static const char *const names[] = {"no zones", "zones", "zones and reverb",
                                        "polygons, reverb"};
    static struct timing timings[SCENE_COUNT];
    for (int run = 0; run < RUNS; run++) {
        for (enum scene scene = 0; scene < SCENE_COUNT; scene++)
            time_run(&timings[scene], scene, plain, run == 0);
    }
    for (enum scene scene = 0; scene < SCENE_COUNT; scene++) {
        struct timing *timing = &timings[scene];
        double median = quantile(timing->blocks, TIMED_BLOCKS, 0.5),
               longest = quantile(timing->blocks, TIMED_BLOCKS, 1);
        printf("%-8s%-17s %6.0f %5.2fx %7.0f %5.2fx %7.0f %7.0f %5.2fx\n",
               plain ? "plain" : "pitched", names[scene], timing->whole,
               timing->whole / timings[NO_MAP].whole, mean_of(timing),
               mean_of(timing) / mean_of(&timings[NO_MAP]), median, longest, longest / median);
    }
}

void rooms(void)
{
    printf("%d moving sources, a walking listener, %d zones and %d portals, in us a block\n"
           "%-25s %13s %14s %7s %14s\n",
           SOURCES, COLUMNS * ROWS, PORTALS, "", "whole render", "audio thread", "median",
           "longest");
    compare(false);
    compare(true);
}
