/* Measures the running daemon with as much audio, and as many events, as a large game has. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"
#include "program.h"
#include "remote.h"
#include "scenes.h"
#include "stopwatch.h"

enum { LINES = 30000, LINES_AN_ACTOR = 250, LINE_SECONDS = 4, PLAYED_LINES = 1000, WAITS = 200 };
enum { SCENE_LINES = 60 };
enum { TRACK_SECONDS = 180, TRACKS_AN_HOUR = 3600 / TRACK_SECONDS };
enum { STREAMS = 64, STREAM_SECONDS = 30 };
enum { FEW_EVENTS = 200, MANY_EVENTS = 100 * FEW_EVENTS, BANK_EVENTS = 50, CHANGES = 200 };

/* Audio */

/* The sound is a gliding tone in some noise, which keeps the bit rate near that of a recording. */
static void write_ogg_once(const char *name, int seconds, int channels)
{
    if (access(folder_path("%s", name), F_OK) == 0)
        return;
    size_t frames = (size_t)seconds * RATE;
    float *samples = calloc(frames, channels * sizeof *samples);
    require(samples, "make a sound");
    struct random random = {1};
    for (size_t i = 0; i < frames * channels; i++) {
        size_t frame = i / channels;
        double time = (double)frame / RATE, tone = sin(1400 * time + 90 * sin(3 * time));
        samples[i] = (float)(0.2 * tone + random_between(&random, -0.02, 0.02));
    }
    folder_write_ogg(folder_path("%s", name), samples, frames, channels);
    free(samples);
}

/* Each line is a link to one file, which the daemon opens and decodes once for each name. */
static void write_lines(const char *subfolder)
{
    char original[32];
    /* A file can have only so many links, so each folder has its own. */
    snprintf(original, sizeof original, "line_%s.ogg", subfolder);
    write_ogg_once(original, LINE_SECONDS, 1);
    mkdir(folder_path("%s", subfolder), 0700);
    for (int i = 0; i < LINES; i++) {
        if (i % LINES_AN_ACTOR == 0)
            mkdir(folder_path("%s/%d", subfolder, i / LINES_AN_ACTOR), 0700);
        folder_link(folder_path("%s", original),
                    folder_path("%s/%d/%d.ogg", subfolder, i / LINES_AN_ACTOR, i));
    }
}

static void write_tracks(const char *subfolder, int count)
{
    write_ogg_once("track.ogg", TRACK_SECONDS, 2);
    mkdir(folder_path("%s", subfolder), 0700);
    for (int i = 0; i < count; i++)
        folder_link(folder_path("track.ogg"), folder_path("%s/%d.ogg", subfolder, i));
}

/* Returns an event's name, which lasts until the next call. The stride is a prime, so the lines
 * are scattered and none comes twice. */
static const char *nth_line(int n)
{
    static char name[32];
    int line = n * 7919 % LINES;
    snprintf(name, sizeof name, "%d/%d", line / LINES_AN_ACTOR, line);
    return name;
}

/* Returns the CPU seconds that the daemon took to give its first answer. */
static double start_on(struct remote *remote, const char *project)
{
    remote_start_foleyd(remote, folder_path("%s", project), NULL);
    double cpu = process_seconds(remote->program);
    remote_send(remote, "/subscribe /on/{clip,bank}");
    return cpu;
}

/* Returns the seconds from the post until the notice that the clip has started. */
static double start_and_stop(struct remote *remote, const char *event)
{
    double start = wall_seconds();
    remote_send(remote, "/post/%s", event);
    remote_await(remote, "/on/clip");
    double delay = wall_seconds() - start;
    remote_send(remote, "/stop");
    return delay;
}

static void print_footprint(struct remote *remote, double start_cpu)
{
    printf("%-42s %7.0f\n", "CPU ms until the first answer", 1e3 * start_cpu);
    printf("%-42s %7.0f\n", "ms until the first answer", 1e3 * remote->start_seconds);
    printf("%-42s %7.1f\n", "MiB of audio", remote_ask(remote, "/stat/memory"));
    printf("%-42s %7.1f\n", "MiB resident", program_resident(remote->program));
    printf("%-42s %7.1f\n", "KiB written, to files, pipes and the log",
           program_written(remote->program) / 1024);
}

void dialogue(void)
{
    struct remote remote;
    write_lines("dialogue");
    double cpu = start_on(&remote, "dialogue");
    for (int i = 0; i < PLAYED_LINES; i++)
        start_and_stop(&remote, nth_line(i));
    printf("%d Ogg lines of %d s in a bare folder, of which %d are played\n", LINES, LINE_SECONDS,
           PLAYED_LINES);
    print_footprint(&remote, cpu);
    remote_stop(&remote);
}

void first_play(void)
{
    struct remote remote;
    struct random random = {1};
    double delays[2][WAITS];
    write_lines("dialogue");
    start_on(&remote, "dialogue");
    for (int line = 0, count = 0; count < WAITS; line++) {
        require(line < LINES, "find lines that are not in memory");
        remote_send(&remote, "/event/ready/%s", nth_line(line));
        if (remote_await(&remote, "/event/ready") != 0)
            continue;
        for (int post = 0; post < 2; post++) {
            sleep_seconds(random_between(&random, 0, 2.0 * BLOCK / RATE));
            delays[post][count] = 1e3 * start_and_stop(&remote, nth_line(line));
        }
        count++;
    }
    remote_stop(&remote);

    double first = quantile(delays[0], WAITS, 0.5), second = quantile(delays[1], WAITS, 0.5);
    printf("From a post to the notice that its line has started, in ms\n%-42s %7s %7s\n", "",
           "median", "99th");
    printf("%-42s %7.1f %7.1f\n", "not in memory", first, quantile(delays[0], WAITS, 0.99));
    printf("%-42s %7.1f %7.1f\n", "in memory", second, quantile(delays[1], WAITS, 0.99));
    printf("%-42s %7.1f\n", "the wait", first - second);
}

static const char *const languages_spoken[] = {"en", "de", "ja"};

static void write_languages(void)
{
    for (size_t i = 0; i < COUNT_OF(languages_spoken); i++) {
        char name[16];
        write_lines(languages_spoken[i]);
        snprintf(name, sizeof name, "%s.yaml", languages_spoken[i]);
        FILE *texts = folder_create(name);
        for (int line = 0; line < LINES; line++)
            fprintf(texts, "%s: This is line %d, of about the length that is usual.\n",
                    nth_line(line), line);
        folder_finish(texts);
    }
    FILE *file = folder_create("languages.yaml");
    fputs("selectors: {language: {labels: [en, de, ja], label: en, fallback: en}}\n"
          "subtitles: <language>.yaml\n"
          "groups: {speech: {when_full: queue}}\n"
          "events: {'*': {clip: <language>/*.ogg, group: speech, virtualize: false}}\n",
          file);
    folder_finish(file);
    /* A file that has only just changed is read whole, in case it changes again unnoticed. */
    sleep_seconds(3);
}

/* The lines follow each other with no gap, two octaves up so that the scene is short. A line that
 * had to wait for its audio would leave one. */
static void change_language_in_a_scene(struct remote *remote)
{
    struct random random = {1};
    int changes = 0;
    remote_send(remote, "/post %s", nth_line(PLAYED_LINES));
    remote_await(remote, "/on/clip");
    double waits = remote_ask(remote, "/stat/waits"), longest = 0;
    for (int i = 1; i <= SCENE_LINES; i++)
        remote_send(remote, "/post %s pitch 24", nth_line(PLAYED_LINES + i));
    for (; remote_ask(remote, "/group/speech/queued") > 0; changes++) {
        sleep_seconds(random_between(&random, 0.5, 1.5));
        double start = wall_seconds();
        remote_send(remote, "/selector/language %s", languages_spoken[(changes + 1) % 3]);
        remote_ask(remote, "/stat/plays");
        longest = fmax(longest, wall_seconds() - start);
    }
    printf("%d queued lines, with %d changes of language at random moments\n", SCENE_LINES,
           changes);
    printf("%-42s %7.1f\n", "most ms from a change to the next answer", 1e3 * longest);
    printf("%-42s %7.0f\n", "lines that waited for their audio",
           remote_ask(remote, "/stat/waits") - waits);
    printf("%-42s %7.1f\n", "MiB resident beside the audio",
           program_resident(remote->program) - remote_ask(remote, "/stat/memory"));
}

void languages(void)
{
    struct remote remote;
    write_languages();
    double cpu = start_on(&remote, "languages.yaml");
    for (int i = 0; i < PLAYED_LINES; i++)
        start_and_stop(&remote, nth_line(i));
    printf("A family of %d lines with subtitles, in three languages, of which %d are played\n",
           LINES, PLAYED_LINES);
    print_footprint(&remote, cpu);
    change_language_in_a_scene(&remote);
    remote_stop(&remote);
}

void music(void)
{
    struct remote remote;
    write_tracks("music", TRACKS_AN_HOUR);
    double cpu = start_on(&remote, "music");
    for (int i = 0; i < TRACKS_AN_HOUR; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        start_and_stop(&remote, name);
    }
    printf("An hour of stereo Ogg in %d tracks, each of which is started\n", TRACKS_AN_HOUR);
    print_footprint(&remote, cpu);
    remote_stop(&remote);
}

/* A capture has a /late line for each page that a block went without, with that block's time. */
static int count_starved_blocks(const char *path)
{
    FILE *capture = fopen(path, "r");
    require(capture, "read the capture");
    int count = 0;
    long last = -1;
    for (char line[256]; fgets(line, sizeof line, capture);) {
        long block = lround(strtod(line, NULL) * RATE) / BLOCK;
        if (block != last && strstr(line, "/late ")) {
            count++;
            last = block;
        }
    }
    fclose(capture);
    return count;
}

/* All streams start on one frame, so they all want their next page at the same moment. */
void streams(void)
{
    struct remote remote;
    write_tracks("streams", STREAMS);
    remote_prepare(&remote);
    remote.program = program_start(
        (const char *[]){program_beside("foleyd"), folder_path("streams"), "--device", "null",
                         "--port", remote.port, "--capture", folder_path("capture.txt"), NULL});
    remote_wait_until_ready(&remote, "/sync", "/synced");
    double before = process_seconds(remote.program);
    remote_send(&remote, "/post/*");
    sleep_seconds(STREAM_SECONDS);
    double cpu = process_seconds(remote.program) - before;
    require(remote_ask(&remote, "/stat/plays") == STREAMS, "play every stream");

    printf("%d stereo Ogg streams at once, for %d s\n", STREAMS, STREAM_SECONDS);
    printf("%-42s %7.1f\n", "CPU, in % of a core", 100 * cpu / STREAM_SECONDS);
    printf("%-42s %7.0f\n", "real voices", remote_ask(&remote, "/stat/real"));
    printf("%-42s %7.1f\n", "MiB of audio", remote_ask(&remote, "/stat/memory"));
    remote_stop(&remote);
    printf("%-42s %7d\n", "blocks in which a stream was starved",
           count_starved_blocks(folder_path("capture.txt")));
}

/* Changes to the project */

static void write_events(const char *name, const char *head, const char *group, int count)
{
    FILE *file = folder_create(name);
    fprintf(file, "%sevents:\n", head);
    for (int i = 0; i < count; i++)
        fprintf(file, "  %s%d/e%d: {clip: %s.wav, volume: -3}\n", group, i / 100, i, group);
    folder_finish(file);
    folder_write_clip(folder_path("%s.wav", group), (float[BLOCK]){0}, BLOCK);
}

/* Returns the daemon's CPU ms for one change. The first change is left out, as a warm-up. */
static double cost_of_change(int events, void (*change)(struct remote *, int))
{
    struct remote remote;
    write_events("level.yaml", "", "level", BANK_EVENTS);
    write_events("foley.yaml", "banks: {level: level.yaml}\n", "main", events);
    start_on(&remote, "foley.yaml");
    change(&remote, 0);
    double before = process_seconds(remote.program);
    for (int i = 1; i <= CHANGES; i++)
        change(&remote, i);
    double cpu = process_seconds(remote.program) - before;
    remote_stop(&remote);
    return 1e3 * cpu / CHANGES;
}

static void print_costs(const char *name, void (*change)(struct remote *, int))
{
    double few = cost_of_change(FEW_EVENTS, change), many = cost_of_change(MANY_EVENTS, change);
    printf("%-42s %7d %7d\n", "CPU ms, by the events in the project", FEW_EVENTS, MANY_EVENTS);
    printf("%-42s %7.2f %7.2f  %.2fx\n", name, few, many, many / few);
}

/* The definition has tabs for spaces, which would end the argument. */
static void define_event(struct remote *remote, int number)
{
    remote_send(remote, "/define {events:\t{added:\t{clip:\tmain.wav,pitch:\t%g}}}",
                number / 100.0);
    remote_await(remote, "/done");
}

static void load_and_unload(struct remote *remote, int number)
{
    (void)number;
    remote_send(remote, "/bank/level/load");
    remote_await(remote, "/on/bank");
    remote_send(remote, "/bank/level/unload");
    remote_await(remote, "/on/bank");
}

void defining(void)
{
    print_costs("a /define of one event", define_event);
}

void loading_banks(void)
{
    print_costs("loading and unloading a bank of 50 events", load_and_unload);
}
