#include "control/control.h"

#include <stdlib.h>

#include "assets/streamer.h"
#include "base/text.h"
#include "base/utf8.h"
#include "control/addresses/services.h"
#include "control/addresses/table.h"
#include "control/analysis/loudness.h"
#include "control/dispatch/tree.h"
#include "control/intake.h"
#include "control/mixing/mixer_jobs.h"
#include "control/project/bank_states.h"
#include "control/reports.h"

/* The loop polls at these intervals while a reply is awaited, while notices may come, and at rest.
 */
enum { BUSY_MS = 1, WATCHED_MS = 4, IDLE_MS = 20 };

/* The modules, lowest first. Each has pointers to those below it that it needs. */
struct control {
    struct arena arena;
    struct streamer *streamer;
    struct host host;
    struct sessions sessions;
    struct errors errors;
    struct registry registry;
    struct schedule schedule;
    struct blocked_clients blocked;
    struct command_queue queue;
    struct loudness *loudness;
    struct hear_query hear_query;
    struct dispatcher dispatcher;
    struct long_replies long_replies;
    struct feedback feedback;
    struct leases leases;
    struct project_versions versions;
    struct bank_states bank_states;
    struct reloads reloads;
    struct mixer_jobs mixer_jobs;
    struct profile_jobs profile_jobs;
    struct headphone_switch headphone_switch;
    struct services services;
    struct clock clock;
    struct capture capture;
    struct intake intake;
    struct report_reader reports;
};

static void connect_modules(struct control *control, struct model_version *version,
                            const struct control_files *files)
{
    struct dispatcher *dispatcher = &control->dispatcher;
    control->errors.sessions = &control->sessions;
    control->registry.model = version->model;
    blocked_clients_init(&control->blocked);
    command_queue_init(&control->queue, &control->host, &control->registry, &control->errors);
    *dispatcher = (struct dispatcher){
        .host = &control->host,
        .registry = &control->registry,
        .sessions = &control->sessions,
        .errors = &control->errors,
        .queue = &control->queue,
        .rows = addresses,
        .row_count = address_count,
        .services = &control->services,
    };
    control->leases =
        (struct leases){dispatcher, &control->schedule, .long_replies = &control->long_replies};
    reloads_init(&control->reloads, dispatcher, &control->blocked, &control->versions);
    mixer_jobs_init(&control->mixer_jobs, &control->reloads, address_row("/reload"));
    bank_states_init(&control->bank_states, &control->versions, &control->feedback);
    profile_jobs_init(&control->profile_jobs, dispatcher, &control->blocked, files->profiles);
    headphone_switch_init(&control->headphone_switch, dispatcher, &control->blocked, files->head);
    control->services = (struct services){
        .blocked = &control->blocked,
        .loudness = control->loudness,
        .hear_query = &control->hear_query,
        .long_replies = &control->long_replies,
        .feedback = &control->feedback,
        .leases = &control->leases,
        .versions = &control->versions,
        .bank_states = &control->bank_states,
        .reloads = &control->reloads,
        .mixer_jobs = &control->mixer_jobs,
        .profile_jobs = &control->profile_jobs,
        .headphone_switch = &control->headphone_switch,
    };
    control->capture = (struct capture){&control->host, .plays = &control->registry.plays,
                                        .saved = &control->mixer_jobs.saved};
    control->intake = (struct intake){
        .dispatcher = dispatcher,
        .clock = &control->clock,
        .schedule = &control->schedule,
        .blocked = &control->blocked,
        .long_replies = &control->long_replies,
        .reloads = &control->reloads,
        .mixer_jobs = &control->mixer_jobs,
        .profile_jobs = &control->profile_jobs,
        .headphone_switch = &control->headphone_switch,
    };
    control->reports = (struct report_reader){
        .dispatcher = dispatcher,
        .feedback = &control->feedback,
        .leases = &control->leases,
        .versions = &control->versions,
        .hear_query = &control->hear_query,
        .capture = &control->capture,
        .trace = {.feedback = &control->feedback, .streamer = control->streamer},
    };
}

static bool allocate_tables(struct control *control)
{
    struct arena *arena = &control->arena;
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    arena->on_exhaustion = &exhausted;
    sessions_init(&control->sessions, &control->host, arena);
    handles_init(&control->registry.plays, arena, PLAY_NAMED, PLAY_NAMED - 1);
    handles_init(&control->registry.emitters, arena, 0, MAX_EMITTERS);
    schedule_init(&control->schedule, arena);
    control->dispatcher.tree = tree_build(arena, addresses, address_count);
    long_replies_init(&control->long_replies, &control->sessions);
    feedback_init(&control->feedback, &control->dispatcher, arena);
    arena->on_exhaustion = NULL;
    return true;
}

struct control *control_create(struct model_version *version, struct link *link,
                               struct streamer *streamer, const struct control_files *files,
                               const struct control_hooks *hooks)
{
    struct control *control = calloc(1, sizeof *control);
    if (!control)
        return NULL;
    control->host = (struct host){*hooks, link};
    control->streamer = streamer;
    control->loudness = loudness_create(link);
    connect_modules(control, version, files);
    if (control->loudness && allocate_tables(control)) {
        project_versions_init(&control->versions, &control->host, streamer, version);
        return control;
    }
    loudness_free(control->loudness);
    arena_free(&control->arena);
    free(control);
    return NULL;
}

void control_free(struct control *control)
{
    if (!control)
        return;
    long_replies_free(&control->long_replies);
    hear_query_free(&control->hear_query);
    command_queue_free(&control->queue);
    headphone_switch_free(&control->headphone_switch);
    profile_jobs_free(&control->profile_jobs);
    blocked_clients_free(&control->blocked);
    feedback_free(&control->feedback);
    leases_free(&control->leases);
    capture_free(&control->capture);
    reloads_free(&control->reloads);
    mixer_jobs_free(&control->mixer_jobs);
    bank_states_free(&control->bank_states);
    project_versions_free(&control->versions);
    loudness_free(control->loudness);
    schedule_free(&control->schedule);
    handles_free(&control->registry.plays);
    handles_free(&control->registry.emitters);
    arena_free(&control->arena);
    free(control);
}

void control_receive(struct control *control, const struct client *client, const void *packet,
                     size_t size)
{
    intake_receive(&control->intake, client, packet, size);
}

void control_refuse_packet(struct control *control, const struct client *client,
                           enum error_code code, const char *explanation)
{
    intake_refuse(&control->intake, client, code, explanation);
}

bool control_is_blocked(const struct control *control, const struct client *client)
{
    return blocked_clients_find(&control->blocked, client) != NULL;
}

bool control_must_wait(const struct control *control, const struct client *client)
{
    return control_is_backed_up(control) || control_is_blocked(control, client) ||
           intake_waits_for_listings(&control->intake, client);
}

uint64_t control_mark(struct control *control)
{
    return command_queue_mark(&control->queue);
}

bool control_has_passed(const struct control *control, uint64_t mark)
{
    return command_queue_has_passed(&control->queue, mark);
}

/* Ends the subscriptions that have lapsed, and closes the sessions that have nothing left. */
static void expire_sessions(struct control *control, int64_t now)
{
    LIST_EACH(struct client_session, session, &control->sessions.open, link) {
        if (control_is_backed_up(control))
            session->last_packet_at = now; /* No client is silent while it is not being read. */
        if (session_has_lapsed(&control->sessions, session, now))
            feedback_unsubscribe(&control->feedback, session, NULL);
        if (session->lease == 0 && session->reply_port == 0 && !session->is_subscribed) {
            feedback_forget(&control->feedback, session);
            session_close(&control->sessions, session);
        }
    }
}

static bool has_jobs(const struct control *control)
{
    return control->profile_jobs.count > 0 || control->mixer_jobs.count > 0 ||
           control->headphone_switch.waiting_count > 0;
}

unsigned control_poll(struct control *control)
{
    control->dispatcher.steps = 0;
    loudness_catch_up(control->loudness);
    reports_drain(&control->reports);
    project_audio_poll(&control->versions.audio, control->versions.installed->model);
    bank_states_poll(&control->bank_states);
    profile_jobs_collect(&control->profile_jobs);
    int64_t now = control_now(control);
    intake_release_timed(&control->intake, now);
    do {
        profile_jobs_resume(&control->profile_jobs);
        mixer_jobs_advance(&control->mixer_jobs);
        reloads_advance(&control->reloads);
    } while (intake_release_blocked(&control->intake));
    expire_sessions(control, now);
    leases_poll(&control->leases, now);
    bool is_busy = feedback_poll(&control->feedback, now);
    is_busy |= long_replies_poll(&control->long_replies);
    streamer_set_playing(control->streamer, control->registry.plays.count > 0);
    command_queue_flush(&control->queue);
    control->dispatcher.steps = 0;

    if (is_busy || command_queue_awaits_replies(&control->queue) || has_jobs(control))
        return BUSY_MS;
    bool is_watched = control->sessions.count > 0 || control->reloads.count > 0 ||
                      control->long_replies.count > 0 || !command_queue_is_empty(&control->queue);
    return is_watched ? WATCHED_MS : IDLE_MS;
}

void control_keep_alive(struct control *control, const struct client *client)
{
    struct client_session *session = session_find(&control->sessions, client);
    if (session)
        session->last_keep_alive_at = control_now(control);
}

void control_note_waiting(struct control *control, const struct client *client)
{
    struct client_session *session = session_find(&control->sessions, client);
    if (session)
        session->last_packet_at = control_now(control);
}

void control_forget(struct control *control, const struct client *client)
{
    struct client_session *session = session_find(&control->sessions, client);
    long_replies_forget(&control->long_replies, client);
    if (session) {
        feedback_unsubscribe(&control->feedback, session, NULL);
        session->reply_port = 0;
    }
}

void control_end_lease(struct control *control, const struct client *client)
{
    struct client_session *session = session_find(&control->sessions, client);
    if (session && session->lease > 0)
        leases_end(&control->leases, session, control->sessions.packets);
}

const char *control_add_feedback(struct control *control, const struct client *surface,
                                 const char *pattern)
{
    char composed[OSC_MAX_ADDRESS + 1];
    pattern = utf8_compose(composed, sizeof composed, pattern);
    struct pattern compiled;
    const char *fault = strlen(pattern) > OSC_MAX_ADDRESS ? "it is longer than 1,024 bytes"
                                                          : pattern_compile(&compiled, pattern);
    if (fault)
        return fault;
    struct client_session *session = session_open(&control->sessions, surface);
    if (!session || !feedback_subscribe(&control->feedback, session, pattern))
        return "there are too many subscriptions";
    session->is_surface = true;
    feedback_refresh_all(&control->feedback);
    return NULL;
}

void control_send_error(struct control *control, const struct client *client, enum error_code code,
                        const char *address, const char *explanation)
{
    error_send(&control->errors, client, code, address, explanation);
}

void control_announce_device(struct control *control, const char *name)
{
    char clean[256];
    text_clean(clean, sizeof clean, name, false);
    struct osc_argument argument = osc_text(clean);
    feedback_notify(&control->feedback, NOTICE_DEVICE, &argument, 1);
}

void control_reload(struct control *control)
{
    reloads_add_unasked(&control->reloads, address_row("/reload"));
}

const struct model *control_model(const struct control *control)
{
    return control->registry.model;
}

const char *control_mistakes(const struct control *control)
{
    return control->reloads.mistakes;
}

struct dispatcher *control_dispatcher(struct control *control)
{
    return &control->dispatcher;
}

void control_observe_clock(struct control *control, int64_t origin)
{
    clock_observe(&control->clock, origin, control_now(control), control->host.link->rate);
}

void control_restart_clock(struct control *control)
{
    control->clock.observed_at = 0;
}

int64_t control_now(const struct control *control)
{
    return host_now(&control->host);
}

bool control_has_stalled_listing(const struct control *control, const struct client *client)
{
    return long_replies_are_queued(&control->long_replies, client) &&
           slice_begin(&control->sessions, client, NULL).replies == 0;
}

bool control_is_backed_up(const struct control *control)
{
    return dispatcher_is_backed_up(&control->dispatcher);
}

bool control_has_due_work(const struct control *control)
{
    return command_queue_awaits_replies(&control->queue) || control->blocked.message_count > 0 ||
           has_jobs(control) || control->reloads.count > 0;
}

bool control_is_saving(const struct control *control)
{
    return mixer_jobs_have_saves(&control->mixer_jobs);
}

void control_abandon_saves(struct control *control)
{
    mixer_jobs_abandon_saves(&control->mixer_jobs);
}

bool control_has_work(const struct control *control)
{
    return !command_queue_is_empty(&control->queue) || control->schedule.count > 0 ||
           has_jobs(control) || control->reloads.count > 0 || control->long_replies.count > 0;
}

size_t control_play_count(const struct control *control)
{
    return control->registry.plays.count;
}

bool control_is_idle(const struct control *control)
{
    return control_play_count(control) == 0 && !control_has_work(control);
}

double control_quiet_seconds(const struct control *control)
{
    if (!control_is_idle(control) || control->sessions.count > 0)
        return 0;
    int64_t silent = (int64_t)loudness_silent_frames(control->loudness);
    int64_t without_packets = control_now(control) - control->sessions.last_packet_at;
    return (double)MIN(silent, without_packets) / control->host.link->rate;
}

uint64_t control_error_count(const struct control *control)
{
    return control->errors.count;
}
