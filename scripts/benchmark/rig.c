#include "rig.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/random.h"
#include "foleyd/project.h"
#include "osc/script.h"
#include "output/wav_file.h"

enum { CLIP_FRAMES = 2 * RIG_RATE, STRETCHES = 15, STRETCH_BLOCKS = 100, MOST_WORDS = 32 };

static char folder[] = "/tmp/foleyd-bench-XXXXXX";

static void require(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "benchmark: could not %s\n", what);
    exit(EXIT_FAILURE);
}

/* Of a clip, or with -1 of the project. */
static const char *path_of(int clip)
{
    static char path[sizeof folder + 32];
    if (clip < 0)
        snprintf(path, sizeof path, "%s/foley.yaml", folder);
    else
        snprintf(path, sizeof path, "%s/%d.wav", folder, clip);
    return path;
}

static void remove_files(void)
{
    for (int clip = -1; clip < RIG_CLIPS; clip++)
        unlink(path_of(clip));
    rmdir(folder);
}

static void write_clips(void)
{
    static float samples[CLIP_FRAMES];
    struct random random = {1};
    require(mkdtemp(folder), "make a folder in /tmp");
    atexit(remove_files);
    for (int clip = 0; clip < RIG_CLIPS; clip++) {
        for (size_t i = 0; i < CLIP_FRAMES; i++)
            samples[i] = (float)random_between(&random, -0.5, 0.5);
        struct wav_file *file = wav_file_create(path_of(clip), RIG_RATE, 1, 0);
        require(file && wav_file_write(file, samples, CLIP_FRAMES) && wav_file_close(file),
                "write a clip");
    }
}

FILE *rig_project(void)
{
    static bool has_clips;
    if (!has_clips)
        write_clips();
    has_clips = true;
    FILE *project = fopen(path_of(-1), "w");
    require(project, "write a project");
    return project;
}

static void expect_no_error(void *context, const struct client *client,
                            const struct osc_message *message)
{
    (void)context, (void)client;
    require(strcmp(message->address, "/error") != 0, "have its messages accepted");
}

void rig_open(struct rig *rig, FILE *project, enum isa isa)
{
    require(fclose(project) == 0, "write a project");
    *rig = (struct rig){.model = project_load(path_of(-1), NULL)};
    struct options options = {.rate = RIG_RATE, .block = RIG_BLOCK, .channels = 2, .isa = isa};
    struct control_hooks hooks = {.send = expect_no_error};
    require(rig->model && core_open(&rig->core, rig->model, &options, 1, &hooks), "start");
}

void rig_close(struct rig *rig)
{
    core_close(&rig->core);
    model_free(rig->model);
}

void rig_say(struct rig *rig, const char *format, ...)
{
    char line[256], packet[512], *rest = NULL;
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);

    struct osc_argument arguments[MOST_WORDS];
    struct osc_message message = {strtok_r(line, " ", &rest), arguments, 0};
    for (char *word = NULL; message.count < MOST_WORDS && (word = strtok_r(NULL, " ", &rest));)
        arguments[message.count++] = script_argument(word);
    control_receive(rig->core.control, &(struct client){0}, packet,
                    osc_encode(&message, packet, sizeof packet));
}

static double cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

double rig_block(struct rig *rig)
{
    static float block[2 * RIG_BLOCK];
    if (rig->before_block)
        rig->before_block(rig);
    control_poll(rig->core.control);
    double start = cpu_microseconds();
    engine_render(rig->core.engine, block);
    rig->blocks++;
    return cpu_microseconds() - start;
}

void rig_measure(struct rig *rigs, size_t count, double *microseconds)
{
    for (size_t i = 0; i < count; i++)
        microseconds[i] = INFINITY;
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
        for (size_t i = 0; i < count; i++) {
            double total = 0;
            for (int block = 0; block < STRETCH_BLOCKS; block++)
                total += rig_block(&rigs[i]);
            microseconds[i] = fmin(microseconds[i], total / STRETCH_BLOCKS);
        }
    }
}
