/* Measures the daemon's resident memory and time to start, and how both grow with a project. */
#include <fcntl.h>
#include <math.h>
#include <sys/stat.h>

#include "program.h"
#include "remote.h"
#include "scenes.h"
#include "stopwatch.h"

enum { TRIES = 3, RELOADS = 12, MANY_CLIPS = 10000, SHORT_FRAMES = RATE / 16 };

struct cost {
    double wall, cpu, resident; /* Times are in seconds, and memory is in MiB. */
};

/* A project has at least one event and one clip. */
struct size {
    int events, clips, mixes, emitters;
};

/* Each ten mixes are a group, and move a control of their own. */
static void write_mixes(FILE *project, int count)
{
    fputs("modulation:\n  controls:\n", project);
    for (int i = 0; i < count; i += 10)
        fprintf(project, "    c%d: {kind: volume}\n", i / 10);
    fputs("  mixes:\n", project);
    for (int i = 0; i < count; i++)
        fprintf(project, "    m%d: {group: g%d, stages: {c%d: -3}}\n", i, i / 10, i / 10);
}

/* The clips are different names for one file, which is read and kept once for each name. */
static void write_project(struct size size, int frames)
{
    int events = MAX(size.events, 1), clips = MAX(size.clips, 1);
    static float samples[CLIP_FRAMES];
    for (int i = 0; i < frames; i++)
        samples[i] = sinf((float)i) / 2;
    mkdir(folder_path("many"), 0700);
    folder_write_clip(folder_path("many/0.wav"), samples, frames);
    for (int i = 1; i < clips; i++)
        folder_link(folder_path("many/0.wav"), folder_path("many/%d.wav", i));
    FILE *project = folder_create("foley.yaml");
    fputs("events:\n", project);
    for (int i = 0; i < events; i++)
        fprintf(project, "  g%d/e%d: {clip: many/%d.wav, volume: -3, pitch: [-1, 1]}\n", i / 100, i,
                i % clips);
    if (size.mixes > 0)
        write_mixes(project, size.mixes);
    folder_finish(project);
}

static void place_emitters(struct remote *remote, int count)
{
    for (int i = 0; i < count; i++) {
        remote_send(remote, "/emitter/thing%d/position %d 0 0", i, i);
        if (i % 200 == 199)
            remote_ask(remote, "/stat/emitters");
    }
    require(remote_ask(remote, "/stat/emitters") == count, "make every emitter");
}

/* All are activated, and then carried over a reload. They go in one message, or the daemon would be
 * timed over more blocks, each of which moves every control. */
static void use_mixes(struct remote *remote)
{
    remote_send(remote, "/mix/*/active 1");
    remote_send(remote, "/reload");
    remote_await(remote, "/done");
}

/* Returns the least cost of several starts. */
static struct cost cost_of(bool is_demo, struct size size)
{
    struct cost least = {INFINITY, INFINITY, INFINITY};
    for (int attempt = 0; attempt < TRIES; attempt++) {
        struct remote remote;
        remote_start_foleyd(&remote, is_demo ? NULL : folder_path("foley.yaml"), NULL);
        if (size.mixes > 0)
            use_mixes(&remote);
        place_emitters(&remote, size.emitters);
        least.wall = fmin(least.wall, remote.start_seconds);
        least.cpu = fmin(least.cpu, process_seconds(remote.program));
        sleep_seconds(0.2);
        least.resident = fmin(least.resident, program_resident(remote.program));
        remote_stop(&remote);
    }
    return least;
}

static struct cost cost_of_project(struct size size, int frames)
{
    write_project(size, frames);
    return cost_of(false, size);
}

static void print_clips(int count, int frames, struct cost empty)
{
    struct cost cost = cost_of_project((struct size){.events = count, .clips = count}, frames);
    double floats = (double)count * frames * sizeof(float) / (1 << 20);
    printf("%5d clips of %5d frames, an event each %7.0f %7.0f %7.1f  %.3fx their floats\n", count,
           frames, 1e3 * cost.wall, 1e3 * cost.cpu, cost.resident,
           (cost.resident - empty.resident) / floats);
}

/* Every clip changes before each reload, so that all clips are read again. */
static void print_reloads(void)
{
    struct remote remote;
    write_project((struct size){.events = MANY_CLIPS, .clips = MANY_CLIPS}, SHORT_FRAMES);
    remote_start_foleyd(&remote, folder_path("foley.yaml"), NULL);
    printf("The same after each reload of every clip, in MiB:");
    for (int i = 0; i < RELOADS; i++) {
        utimensat(AT_FDCWD, folder_path("many/0.wav"), NULL, 0);
        remote_send(&remote, "/reload");
        remote_await(&remote, "/done");
        sleep_seconds(1.5); /* The watcher reloads the project once more. */
        printf(" %.0f", program_resident(remote.program));
    }
    putchar('\n');
    remote_stop(&remote);
}

void memory(void)
{
    struct cost demo = cost_of(true, (struct size){0}),
                empty = cost_of_project((struct size){0}, 1);
    printf("The daemon, until its first answer and idle\n%-42s %7s %7s %7s\n", "", "ms", "CPU ms",
           "MiB");
    printf("%-42s %7.0f %7.0f %7.1f\n", "the demo", 1e3 * demo.wall, 1e3 * demo.cpu, demo.resident);
    printf("%-42s %7.0f %7.0f %7.1f\n", "one event", 1e3 * empty.wall, 1e3 * empty.cpu,
           empty.resident);
    print_clips(1000, CLIP_FRAMES, empty);
    print_clips(MANY_CLIPS, SHORT_FRAMES, empty);
    print_reloads();
}

static void print_growth(const char *name, struct size few, struct cost empty)
{
    struct cost costs[2];
    for (int i = 0, times = 1; i < 2; i++, times *= 10) {
        struct size size = {few.events * times, few.clips * times, few.mixes * times,
                            few.emitters * times};
        costs[i] = cost_of_project(size, SHORT_FRAMES);
        costs[i].cpu -= empty.cpu;
        costs[i].resident -= empty.resident;
    }
    printf("%-26s %7.1f %7.1f %5.1fx %7.1f %7.1f %5.1fx\n", name, 1e3 * costs[0].cpu,
           1e3 * costs[1].cpu, costs[1].cpu / costs[0].cpu, costs[0].resident, costs[1].resident,
           costs[1].resident / costs[0].resident);
}

void growth(void)
{
    struct cost empty = cost_of_project((struct size){0}, SHORT_FRAMES);
    printf("What ten times as many cost, beyond a project of one event\n%-26s %22s %22s\n", "",
           "CPU ms", "MiB");
    print_growth("10000 to 100000 events", (struct size){.events = 10000}, empty);
    print_growth("1000 to 10000 clips", (struct size){.events = 1000, .clips = 1000}, empty);
    print_growth("1000 to 10000 mixes", (struct size){.mixes = 1000}, empty);
    print_growth("6000 to 60000 mixes", (struct size){.mixes = 6000}, empty);
    print_growth("6000 to 60000 emitters", (struct size){.emitters = 6000}, empty);
}
