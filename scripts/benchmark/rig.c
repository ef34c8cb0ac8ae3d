#include "rig.h"

#include <math.h>
#include <string.h>

#include "foleyd/project.h"
#include "packet.h"
#include "stopwatch.h"

enum { STRETCHES = 15, STRETCH_BLOCKS = 100 };

FILE *rig_project(void)
{
    folder_write_noise();
    return folder_create("foley.yaml");
}

static void expect_no_error(void *context, const struct client *client,
                            const struct osc_message *message)
{
    (void)context, (void)client;
    require(strcmp(message->address, "/error") != 0, "have its messages accepted");
}

static size_t no_backlog(void *context, const struct client *client)
{
    (void)context, (void)client;
    return 0;
}

static void run_job(void *context, struct job *job)
{
    (void)context;
    job->work(job);
    job->done(job);
}

void rig_open(struct rig *rig, FILE *project, enum isa isa)
{
    folder_finish(project);
    *rig = (struct rig){.model = project_load(folder_path("foley.yaml"), (struct load_options){0})};
    struct options options = {.rate = RATE, .block = BLOCK, .channels = 2, .isa = isa};
    struct control_hooks hooks = {
        .send = expect_no_error, .run_job = run_job, .backlog = no_backlog};
    require(rig->model && core_open(&rig->core, rig->model, &options, 1, &hooks), "start");
}

void rig_close(struct rig *rig)
{
    core_close(&rig->core);
    model_release(rig->model);
}

void rig_send(struct rig *rig, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    struct packet packet = packet_of_list(format, values);
    va_end(values);
    control_receive(rig->core.control, &(struct client){0}, packet.bytes, packet.size);
}

void rig_use_headphones(struct rig *rig)
{
    rig_send(rig, "/headphones 1");
    for (int frame = 0; frame < RATE / 10; frame += BLOCK)
        rig_block(rig);
    require(rig->core.headphones, "turn headphones on");
}

double rig_block(struct rig *rig)
{
    if (rig->before_block)
        rig->before_block(rig);
    core_warm(&rig->core);
    control_poll(rig->core.control);
    double start = thread_seconds();
    engine_render(rig->core.engine, rig->output);
    rig->blocks++;
    return 1e6 * (thread_seconds() - start);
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
