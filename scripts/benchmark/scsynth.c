#include "scsynth.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "folder.h"
#include "packet.h"
#include "stopwatch.h"

/* scsynth runs in stereo in blocks of 256, with room for the nodes and none of the user's
 * definitions. */
#define OPTIONS "-i", "0", "-o", "2", "-z", "256", "-n", "4096", "-m", "65536", "-D", "0"

/* The functions below write a synth definition, in version 2 of the format. */

enum { CONTROL_RATE = 1, AUDIO_RATE = 2 };
enum { CONSTANTS = -1, CONTROLS, PLAYER, FILTER };
enum { BUFFER, SPEED, START, CUTOFF, PAN, GAIN, VOICE_CONTROLS };

/* A wire is an output of an earlier unit, or one of the constants 0 and 1. */
struct wire {
    int unit, output;
};

static void put(FILE *file, uint32_t value, int bytes)
{
    while (bytes-- > 0)
        fputc((int)(value >> 8 * bytes & 0xFF), file);
}

static void put_name(FILE *file, const char *name)
{
    fprintf(file, "%c%s", (int)strlen(name), name);
}

static void put_unit(FILE *file, const char *name, int rate, int outputs, int inputs,
                     const struct wire *wires)
{
    put_name(file, name);
    put(file, rate, 1);
    put(file, inputs, 4);
    put(file, outputs, 4);
    put(file, 0, 2);
    for (int i = 0; i < inputs; i++) {
        put(file, wires[i].unit, 4);
        put(file, wires[i].output, 4);
    }
    for (int i = 0; i < outputs; i++)
        put(file, rate, 1);
}

/* A definition's controls have numbers but no names. */
static FILE *begin_definition(int controls, int units)
{
    FILE *file = folder_create("synth.scsyndef");
    fputs("SCgf", file);
    put(file, 2, 4); /* The format is version 2. */
    put(file, 1, 2); /* The file has one definition. */
    put_name(file, "synth");
    put(file, 2, 4); /* The definition has two constants. */
    put(file, 0, 4);
    put(file, 0x3F800000, 4);
    put(file, controls, 4);
    for (int i = 0; i < controls; i++)
        put(file, 0, 4);
    put(file, 0, 4); /* No control has a name. */
    put(file, units, 4);
    return file;
}

static void end_definition(FILE *file)
{
    put(file, 0, 2); /* The definition has no variants. */
    folder_finish(file);
}

static void define_voice(bool filtered)
{
    struct wire zero = {CONSTANTS, 0}, one = {CONSTANTS, 1};
    int source = filtered ? FILTER : PLAYER, panner = source + 1;
    FILE *file = begin_definition(VOICE_CONTROLS, panner + 2);
    put_unit(file, "Control", CONTROL_RATE, VOICE_CONTROLS, 0, NULL);
    put_unit(
        file, "PlayBuf", AUDIO_RATE, 1, 6,
        (struct wire[]){{CONTROLS, BUFFER}, {CONTROLS, SPEED}, one, {CONTROLS, START}, one, zero});
    if (filtered)
        put_unit(file, "LPF", AUDIO_RATE, 1, 2, (struct wire[]){{PLAYER, 0}, {CONTROLS, CUTOFF}});
    put_unit(file, "Pan2", AUDIO_RATE, 2, 3,
             (struct wire[]){{source, 0}, {CONTROLS, PAN}, {CONTROLS, GAIN}});
    put_unit(file, "Out", AUDIO_RATE, 0, 3, (struct wire[]){zero, {panner, 0}, {panner, 1}});
    end_definition(file);
}

/* A score is a series of bundles, each preceded by its size. */

static void put_score_event(FILE *score, double seconds, struct packet message)
{
    uint64_t time = (uint64_t)(seconds * 0x1p32);
    put(score, 20 + message.size, 4);
    fwrite("#bundle", 8, 1, score);
    put(score, time >> 32, 4);
    put(score, time, 4);
    put(score, message.size, 4);
    fwrite(message.bytes, message.size, 1, score);
}

struct usage scsynth_render(const struct part *parts, int count, double seconds)
{
    define_voice(parts[0].brightness >= 0);
    FILE *score = folder_create("score.osc");
    put_score_event(score, 0, packet_of("/d_load %s", folder_path("synth.scsyndef")));
    for (const struct part *part = parts; part < parts + count; part++) {
        if (part < parts + CLIPS)
            put_score_event(
                score, 0,
                packet_of("/b_allocRead %d %s", part->clip, folder_path("%d.wav", part->clip)));
        put_score_event(score, 0,
                        packet_of("/s_new synth -1 0 0 %d %d %d %.9f %d %d %d %f %d %f %d %f",
                                  BUFFER, part->clip, SPEED, part->speed, START, part->start,
                                  CUTOFF, part_cutoff(part), PAN, part->pan, GAIN, part->gain));
    }
    put_score_event(score, seconds, packet_of("/c_set 0 0"));
    folder_finish(score);
    return program_run((const char *[]){"scsynth", OPTIONS, "-N", folder_path("score.osc"), "_",
                                        folder_path("mix.wav"), "48000", "wav", "float", NULL});
}

pid_t scsynth_start(struct remote *remote)
{
    char name[32];
    snprintf(name, sizeof name, "foleyd-bench-%d", getpid());
    setenv("JACK_DEFAULT_SERVER", name, true);
    setenv("JACK_NO_START_SERVER", "1", true);
    setenv("JACK_NO_AUDIO_RESERVATION", "1", true);
    pid_t jack = program_start((const char *[]){"jackd", "-n", name, "-r", "-d", "dummy", "-r",
                                                "48000", "-p", "256", NULL});
    sleep_seconds(2); /* scsynth gives up unless JACK is ready. */

    remote_prepare(remote);
    remote->program = program_start((const char *[]){"scsynth", "-u", remote->port, "-B",
                                                     "127.0.0.1", "-R", "0", OPTIONS, NULL});
    remote_wait_until_ready(remote, "/status", "/status.reply");
    end_definition(begin_definition(SINK_CONTROLS, 0));
    remote_send(remote, "/d_load %s", folder_path("synth.scsyndef"));
    remote_await(remote, "/done");
    for (int node = 1; node <= SINKS; node++) {
        remote_send(remote, "/s_new synth %d 0 0", node);
        if (node % 50 == 0) {
            remote_send(remote, "/sync 0");
            remote_await(remote, "/synced");
        }
    }
    return jack;
}
