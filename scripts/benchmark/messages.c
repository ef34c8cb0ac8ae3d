/* Measures how many sets a second the daemon and scsynth take, one to a packet. */
#include <math.h>
#include <netinet/in.h>
#include <netinet/udp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "packet.h"
#include "scenes.h"
#include "scsynth.h"
#include "stopwatch.h"

enum { EMITTERS = 500, PARAMETERS = 100, MOST_SETS = 1000000, SECONDS = 2 };
enum { AT_ONCE = 32, TRIES = 3 };

/* The sets of a trial go round the server's slots, and each has a value of its own. */
struct trial {
    long count, first_value;
};

struct server {
    const char *name;
    long slots;
    struct packet (*set)(long slot);
    long (*count_lost)(struct server *server, struct trial trial);
    struct remote remote;
    char *sets;
    size_t set_size; /* Every set has this size. */
    long trials;
    double lost_before;
};

static bool holds_last_value(const struct server *server, struct trial trial, long slot,
                             double value)
{
    long last = slot + (trial.count - 1 - slot) / server->slots * server->slots;
    return slot >= trial.count || value == (double)(trial.first_value + last);
}

static struct packet foleyd_set(long slot)
{
    return packet_of("/emitter/e%03ld/param/p%02ld 0.0", slot % EMITTERS, slot / EMITTERS);
}

/* A set that was overwritten cannot be read back. But it was applied unless it was lost on the way,
 * which is counted, or refused, which ends the benchmark. */
static long foleyd_count_lost(struct server *server, struct trial trial)
{
    enum { WINDOW = 200 };
    struct remote *remote = &server->remote;
    double lost = remote_ask(remote, "/stat/lost") - server->lost_before;
    server->lost_before += lost;
    for (long first = 0; lost == 0 && first < MIN(trial.count, server->slots); first += WINDOW) {
        for (long slot = first; slot < first + WINDOW; slot++)
            remote_send(remote, "/emitter/e%03ld/param/p%02ld", slot % EMITTERS, slot / EMITTERS);
        for (long slot = first; slot < first + WINDOW; slot++)
            lost += !holds_last_value(server, trial, slot, remote_await(remote, "/emitter/"));
    }
    return (long)lost;
}

static struct packet scsynth_set(long slot)
{
    return packet_of("/n_set %ld %ld 0.0", 1 + slot % SINKS, slot / SINKS);
}

static long scsynth_count_lost(struct server *server, struct trial trial)
{
    enum { VALUES_AT = 3, NODES_AT_ONCE = 10 };
    struct remote *remote = &server->remote;
    long lost = 0;
    for (int first = 0; first < SINKS; first += NODES_AT_ONCE) {
        for (int node = first; node < first + NODES_AT_ONCE; node++)
            remote_send(remote, "/s_getn %d 0 %d", 1 + node, SINK_CONTROLS);
        for (int node = first; node < first + NODES_AT_ONCE; node++) {
            remote_await(remote, "/n_setn");
            for (long i = 0; i < SINK_CONTROLS; i++)
                lost += !holds_last_value(server, trial, i * SINKS + node,
                                          remote->numbers[VALUES_AT + i]);
        }
    }
    return lost;
}

/* The sender must outrun the server. So its packets are encoded beforehand, and the kernel cuts
 * each write into many. The server sees no difference. */
static void prepare_sender(struct server *server)
{
    size_t size = server->set_size = remote_frame(&server->remote, server->set(0)).size;
    server->sets = calloc(server->slots, size);
    require(server->sets, "get memory");
    for (long slot = 0; slot < server->slots; slot++)
        memcpy(server->sets + slot * size, remote_frame(&server->remote, server->set(slot)).bytes,
               size);
}

static long send_some(struct server *server, struct trial trial, long first, long count)
{
    long slot = first % server->slots;
    char *sets = server->sets + slot * server->set_size;
    count = MIN(count, server->slots - slot);
    for (long i = 0; i < count; i++) {
        union {
            float number;
            uint32_t bits;
        } value = {(float)(trial.first_value + first + i)};
        value.bits = htonl(value.bits);
        memcpy(sets + (i + 1) * server->set_size - sizeof value, &value, sizeof value);
    }
    require(send(server->remote.socket, sets, count * server->set_size, 0) > 0, "send");
    return count;
}

static void cut_writes(const struct server *server, int size)
{
    require(setsockopt(server->remote.socket, SOL_UDP, UDP_SEGMENT, &size, sizeof size) == 0,
            "have the kernel cut up packets");
}

/* Prints a trial. Returns the rate that was reached, or 0 if any set was lost. */
static double report(struct server *server, struct trial trial, double reached, double cpu)
{
    long lost = server->count_lost(server, trial);
    printf("%-10s %9.0f %9ld %9ld %9.2f\n", server->name, reached, trial.count, lost,
           1e6 * cpu / (double)trial.count);
    fflush(stdout);
    return lost ? 0 : reached;
}

/* Returns the rate that the sender reached, or 0 if any set was lost. */
static double try_rate(struct server *server, double rate)
{
    /* A float holds whole numbers up to 16 million. */
    struct trial trial = {(long)fmin(rate * SECONDS, MOST_SETS),
                          1 + server->trials++ % 16 * MOST_SETS};
    cut_writes(server, (int)server->set_size);
    double start = wall_seconds(), cpu = process_seconds(server->remote.program);
    for (long sent = 0; sent < trial.count;) {
        long due = MIN(trial.count, (long)((wall_seconds() - start) * rate));
        if (due >= MIN(sent + AT_ONCE, trial.count))
            sent += send_some(server, trial, sent, MIN(due - sent, AT_ONCE));
        else
            sleep_seconds(20e-6);
    }
    double reached = (double)trial.count / (wall_seconds() - start);
    cut_writes(server, 0);
    sleep_seconds(0.2);
    return report(server, trial, reached, process_seconds(server->remote.program) - cpu);
}

/* Raises the rate until every try at it loses sets, or the sender can go no faster. */
static double find_highest_rate(struct server *server)
{
    static const double rates[] = {50e3, 100e3, 140e3, 180e3, 250e3, 350e3, 500e3, 700e3, 1000e3};
    double best = 0;
    prepare_sender(server);
    for (size_t i = 0; i < COUNT_OF(rates) && (i == 0 || best > 0.9 * rates[i - 1]); i++) {
        for (int attempt = 0; attempt < TRIES && best < 0.9 * rates[i]; attempt++)
            best = fmax(best, try_rate(server, rates[i]));
    }
    remote_stop(&server->remote);
    free(server->sets);
    return best;
}

/* The sender is made to wait, so it sends as fast as it can. The time runs until all has acted. */
static double try_tcp(struct server *server)
{
    struct trial trial = {MOST_SETS, 1 + server->trials++ * MOST_SETS};
    double start = wall_seconds(), cpu = process_seconds(server->remote.program);
    for (long sent = 0; sent < trial.count;)
        sent += send_some(server, trial, sent, MIN(trial.count - sent, AT_ONCE));
    remote_send(&server->remote, "/sync");
    remote_await(&server->remote, "/synced");
    double reached = (double)trial.count / (wall_seconds() - start);
    return report(server, trial, reached, process_seconds(server->remote.program) - cpu);
}

static double find_tcp_rate(struct server *server)
{
    double best = 0;
    remote_switch_to_tcp(&server->remote);
    prepare_sender(server);
    for (int attempt = 0; attempt < TRIES; attempt++)
        best = fmax(best, try_tcp(server));
    remote_stop(&server->remote);
    free(server->sets);
    return best;
}

static double highest_foleyd_rate(const char *name, double (*find_rate)(struct server *server))
{
    struct server server = {.name = name,
                            .slots = EMITTERS * PARAMETERS,
                            .set = foleyd_set,
                            .count_lost = foleyd_count_lost};
    FILE *project = folder_create("foley.yaml");
    fputs("parameters:\n", project);
    for (int i = 0; i < PARAMETERS; i++)
        fprintf(project, "  p%02d: {max: 16000000}\n", i);
    folder_finish(project);
    remote_start_foleyd(&server.remote, folder_path("foley.yaml"), NULL);
    return find_rate(&server);
}

static double highest_scsynth_rate(void)
{
    struct server server = {.name = "scsynth",
                            .slots = SINKS * SINK_CONTROLS,
                            .set = scsynth_set,
                            .count_lost = scsynth_count_lost};
    pid_t jack = scsynth_start(&server.remote);
    double best = find_highest_rate(&server);
    program_stop(jack);
    return best;
}

void messages(void)
{
    printf(
        "Parameter sets, over UDP unless it says TCP, and the server's CPU time in us for each\n");
    printf("%-10s %9s %9s %9s %9s\n", "", "a second", "sent", "lost", "us");
    double ours = highest_foleyd_rate("foleyd", find_highest_rate);
    printf("Without loss: foleyd %.0f a second\n", ours);
    double over_tcp = highest_foleyd_rate("foleyd TCP", find_tcp_rate);
    printf("Without loss: foleyd over TCP %.0f a second, or %.1fx\n", over_tcp, over_tcp / ours);
    if (!program_exists("scsynth") || !program_exists("jackd"))
        return;
    double theirs = highest_scsynth_rate();
    printf("Without loss: scsynth %.0f a second; foleyd takes %.1fx\n", theirs, ours / theirs);
}
