/* Wires the server, the core and the output together. */
#include "foleyd/daemon.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "foleyd/child.h"
#include "foleyd/core.h"
#include "foleyd/files/recordings.h"
#include "foleyd/project.h"
#include "foleyd/startup_message.h"
#include "os/clock.h"
#include "os/log.h"
#include "os/memory.h"
#include "os/shutdown.h"
#include "output/output.h"
#include "server/runtime/systemd.h"
#include "server/runtime/workers.h"
#include "server/server.h"
#include "server/tcp/tcp.h"
#include "server/udp/udp.h"

#define IDLE_SECONDS 1.0

/* This leaves a child the rest of its second for closing the output and the files. */
#define LONGEST_DRAIN (600 * MILLISECOND)
/* A save may take most of the two seconds that any other ending has. */
#define LONGEST_SAVE (1300 * MILLISECOND)

struct daemon {
    struct options options;
    struct server server;
    struct udp *udp; /* The server owns the transport. */
    struct systemd_watchdog watchdog;
    const struct model *model;
    struct core core;
    struct output *output;
    struct recordings recordings;
    struct output_status status;

    _Atomic int64_t frames; /* The audio thread counts its frames here. */
    _Atomic int64_t origin; /* This is the latest estimate of when frame 0 was heard, or 0. */
};

/* This runs on the audio thread. */
static void make_block(void *context, float *block, int64_t heard_at)
{
    struct daemon *daemon = context;
    int64_t rate = daemon->options.rate, frame = daemon->frames - engine_delay(daemon->core.engine);
    int64_t origin = heard_at - frame / rate * SECOND - frame % rate * SECOND / rate;
    atomic_store_explicit(&daemon->origin, origin, memory_order_relaxed);
    engine_render(daemon->core.engine, block);
    child_fade_block(block, &daemon->options);
    if (daemon->recordings.recorder)
        recorder_push(daemon->recordings.recorder, block);
    daemon->frames += daemon->options.block;
}

static void send_reply(void *context, const struct client *client,
                       const struct osc_message *message)
{
    server_send(&((struct daemon *)context)->server, client, message);
}

static void notify(void *context, const struct client *client, const struct osc_message *message)
{
    server_notify(&((struct daemon *)context)->server, client, message);
}

static size_t backlog(void *context, const struct client *client)
{
    return server_backlog(&((struct daemon *)context)->server, client);
}

static void tell_status(void *context, struct host_status *status)
{
    const struct daemon *daemon = context;
    float look_ahead = (float)engine_delay(daemon->core.engine) / (float)daemon->options.rate;
    *status = (struct host_status){
        .device = daemon->status.device,
        .isa = daemon->core.kernels->name,
        .load = daemon->status.load,
        .latency = daemon->status.latency + look_ahead,
        .underruns = daemon->status.underruns,
        .lost_packets = udp_lost(daemon->udp),
    };
}

static void quit(void *context)
{
    server_stop(&((struct daemon *)context)->server);
}

static void run_job(void *context, struct job *job)
{
    workers_run(&((struct daemon *)context)->server.loop, job);
}

static void capture(void *context, int64_t frame, const struct osc_message *message)
{
    struct capture_file *file = ((struct daemon *)context)->recordings.capture;
    if (file)
        capture_file_add(file, frame, message);
}

static void follow_dependencies(void *context, const struct dependencies *dependencies)
{
    struct watcher *watcher = ((struct daemon *)context)->server.watcher;
    if (watcher)
        watcher_follow(watcher, dependencies);
}

static void follow_output(struct daemon *daemon)
{
    struct output_status status;
    output_status(daemon->output, &status);
    if (strcmp(status.device, daemon->status.device) != 0) {
        control_announce_device(daemon->core.control, status.device);
        systemd_notify_device(status.device);
    }
    if (status.lacks_priority && !daemon->status.lacks_priority)
        log_info("real-time priority is not permitted, so a busy machine may cause gaps");
    if (status.beyond_recovery)
        server_stop(&daemon->server);
    daemon->status = status;
}

/* This runs before new commands go to the engine, so that a resting device misses none of their
 * sound. */
static void save_power(struct daemon *daemon)
{
    double quiet = control_quiet_seconds(daemon->core.control);
    bool rests = daemon->options.rest && quiet >= daemon->options.rest;
    output_set_activity(daemon->output, rests                   ? OUTPUT_RESTING
                                        : quiet >= IDLE_SECONDS ? OUTPUT_IDLE
                                                                : OUTPUT_ACTIVE);
}

static void tick(void *context)
{
    struct daemon *daemon = context;
    int64_t origin = atomic_load_explicit(&daemon->origin, memory_order_relaxed);
    if (daemon->status.is_resting)
        control_restart_clock(daemon->core.control);
    control_observe_clock(daemon->core.control, origin ? origin : wall_now());
    systemd_watchdog_tick(&daemon->watchdog, uv_now(&daemon->server.loop), daemon->frames);
    save_power(daemon);
    follow_output(daemon);
    core_warm(&daemon->core);
    if (daemon->recordings.capture)
        capture_file_tick(daemon->recordings.capture);
}

static bool add_surfaces(struct daemon *daemon)
{
    for (uint32_t i = 0; i < daemon->options.feedback_count; i++) {
        const struct surface *surface = &daemon->options.feedback[i];
        struct client client;
        if (!udp_find_client(daemon->udp, surface->host, surface->port, &client))
            return false;
        const char *fault = control_add_feedback(daemon->core.control, &client, surface->pattern);
        if (fault) {
            log_error("cannot send feedback for %s: %s", surface->pattern, fault);
            return false;
        }
    }
    return true;
}

static bool open_tcp(struct daemon *daemon)
{
    struct transport_options tcp = {.port = (uint16_t)daemon->options.tcp};
    if (!server_listen(&daemon->server, OVER_TCP, &tcp))
        return false;
    daemon->options.tcp = tcp_port(daemon->server.transports[OVER_TCP]);
    return true;
}

/* Afterwards the options hold the ports that systemd or the system has chosen. TCP comes last, so
 * that a free port is never that of HTTP. */
static bool open_transports(struct daemon *daemon)
{
    struct options *options = &daemon->options;
    struct server *server = &daemon->server;
    if (!server_listen(server, OVER_UDP,
                       &(struct transport_options){.port = (uint16_t)options->port}))
        return false;
    daemon->udp = server->transports[OVER_UDP];
    options->port = udp_address(daemon->udp, 0)->port;
    struct transport_options http = {options_http_port(options), (uint16_t)options->port,
                                     project_console()};
    return (http.port == 0 || server_listen(server, OVER_HTTP, &http)) &&
           (!options->has_tcp || open_tcp(daemon));
}

static bool watch(struct daemon *daemon)
{
    const struct options *options = &daemon->options;
    if (!server_watch(&daemon->server))
        return false;
    const char *const written[] = {options->record, options->capture, options->profiles};
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        if (written[i])
            watcher_ignore(daemon->server.watcher, written[i]);
    }
    return true;
}

static bool load(struct daemon *daemon, const struct plugins *plugins)
{
    const char *path = daemon->options.project ? daemon->options.project : project_demo();
    struct dependencies dependencies = {0};
    daemon->model =
        project_load(path, (struct load_options){.dependencies = &dependencies,
                                                 .plugins = plugins,
                                                 .skips_missing = daemon->options.skips_missing});
    follow_dependencies(daemon, &dependencies);
    arena_free(&dependencies.arena);
    memory_give_back();
    return daemon->model != NULL;
}

/* The port comes first, so that a second daemon fails before it has touched a device. The files
 * come last, so that a start that fails has touched none. */
static bool start(struct daemon *daemon, const struct plugins *plugins)
{
    struct options *options = &daemon->options;
    if (!server_open(&daemon->server, &options->hosts) || !open_transports(daemon))
        return false;
    if ((!options->no_watch && !watch(daemon)) || !load(daemon, plugins) ||
        !recordings_may_start(options, daemon->model))
        return false;
    daemon->output = output_open(&(struct output_options){
        options->device, options->rate, options->channels, options->block, options->channel_order});
    if (!daemon->output)
        return false;
    options->rate = output_rate(daemon->output);

    struct control_hooks hooks = {daemon,
                                  send_reply,
                                  tell_status,
                                  quit,
                                  run_job,
                                  backlog,
                                  .capture = options->capture ? capture : NULL,
                                  .has_read_project = follow_dependencies,
                                  .notify = notify};
    if (!core_open(&daemon->core, daemon->model, options, (uint64_t)wall_now(), &hooks))
        return false;
    shutdown_catch_signals(); /* Before this, a signal ends a long load at once. */
    if (!streamer_start(daemon->core.streamer) || !add_surfaces(daemon))
        return false;
    if (options->record || options->capture)
        shutdown_on_timeout(
            EXIT_FAILURE,
            "foleyd: error: there was no time to finish the recording or the capture\n");
    if (!recordings_start(&daemon->recordings, options, engine_delay(daemon->core.engine),
                          daemon->core.seed, &daemon->server.loop))
        return false;
    output_status(daemon->output, &daemon->status);
    output_start(daemon->output, make_block, daemon);
    return true;
}

/* Lets what has arrived act. Returns false, having said so, if a save is left unfinished. */
static bool drain(struct daemon *daemon, int64_t stopped_at)
{
    struct control *control = daemon->core.control;
    if (!daemon->status.beyond_recovery) {
        server_drain(&daemon->server, stopped_at + LONGEST_DRAIN);
        if (control_is_saving(control) && !shutdown_input_has_ended())
            server_drain(&daemon->server, stopped_at + LONGEST_SAVE);
    }
    if (!control_is_saving(control))
        return true;
    log_error("there was no time to finish a /save, so its values may not have been saved");
    control_abandon_saves(control);
    shutdown_on_timeout(EXIT_FAILURE, NULL);
    return false;
}

static bool serve(struct daemon *daemon)
{
    startup_message_print(&daemon->options, daemon->model, daemon->status.device, daemon->udp);
    model_release(daemon->model); /* The core holds its own reference. */
    daemon->model = NULL;
    systemd_notify_device(daemon->status.device);
    systemd_notify_ready(&daemon->watchdog);
    child_announce(&daemon->options);
    server_run(&daemon->server, daemon->core.control, tick, daemon);
    shutdown_begin();
    systemd_notify_stopping();
    int64_t stopped_at = monotonic_now();
    bool has_saved = drain(daemon, stopped_at);
    child_await_silence(stopped_at, daemon->status.latency);
    return has_saved;
}

/* The files are finished before any job is waited for, since a long reload may use up all the time
 * that is left. */
static bool finish_files(struct daemon *daemon)
{
    if (daemon->output)
        output_close(daemon->output);
    bool whole = !daemon->recordings.recorder || recorder_finish(daemon->recordings.recorder);
    if (daemon->core.control)
        control_poll(daemon->core.control); /* This captures what the engine did last. */
    server_stop_listening(&daemon->server);
    if (daemon->recordings.capture)
        whole &= capture_file_finish(daemon->recordings.capture);
    daemon->recordings.capture = NULL;
    return whole;
}

bool daemon_run(const struct options *options, const struct plugins *plugins)
{
    struct daemon daemon = {.options = *options};
    memory_limit_slack();
    bool well = start(&daemon, plugins) && serve(&daemon);
    well = finish_files(&daemon) && well && !daemon.status.beyond_recovery;
    shutdown_on_timeout(well ? EXIT_SUCCESS : EXIT_FAILURE, NULL);
    server_close(&daemon.server);
    core_close(&daemon.core);
    model_release(daemon.model);
    return well;
}
