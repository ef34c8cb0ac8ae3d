#include "support/sound_server.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"

static pid_t server;
static char address[PATH_MAX];
static unsigned speaker_count = 2;

bool sound_server_is_installed(void)
{
    return process_is_installed("pulseaudio") && process_is_installed("pactl") &&
           process_is_installed("parec");
}

/* A machine has room for eight servers, and a killed one keeps its place until its name is used
 * again. So the name is that of the working folder's inode, the same in every run of a build. */
static void isolate_jack(void)
{
    struct stat folder = {0};
    stat(".", &folder);
    char name[48];
    snprintf(name, sizeof name, "foleyd-test-%ju", (uintmax_t)folder.st_ino);
    setenv("JACK_DEFAULT_SERVER", name, 1);
    setenv("JACK_NO_START_SERVER", "1", 1);
    setenv("JACK_NO_AUDIO_RESERVATION", "1", 1);
}

void sound_server_isolate(void)
{
    snprintf(address, sizeof address, "unix:%s", scratch_path("pulse.socket"));
    setenv("PULSE_SERVER", address, 1);
    setenv("PULSE_CLIENTCONFIG", scratch_text("pulse-client.conf", "autospawn = no\n"), 1);
    setenv("ALSA_CONFIG_PATH", scratch_text("alsa.conf", "pcm.!default { type pulse }\n"), 1);
    setenv("HOME", scratch_path(""), 1);
    setenv("XDG_RUNTIME_DIR", scratch_path(""), 1);
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_STATE_HOME");
    unsetenv("PIPEWIRE_REMOTE");
    unsetenv("PIPEWIRE_RUNTIME_DIR");
    unsetenv("DISPLAY");
    isolate_jack();
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    speaker_count = 2;
}

void sound_server_set_channels(unsigned channels)
{
    speaker_count = channels;
}

#define FRONT "front-left,front-right"
#define REAR "rear-left,rear-right"
#define SIDE "side-left,side-right"

const char *sound_server_speakers(enum speaker_names names)
{
    static const char *const layouts[][2] = {
        [2] = {FRONT, "FL,FR"},
        [3] = {FRONT ",front-center", "FL,FR,FC"},
        [4] = {FRONT "," REAR, "FL,FR,RL,RR"},
        [5] = {FRONT ",front-center," REAR, "FL,FR,FC,RL,RR"},
        [6] = {FRONT ",front-center,lfe," REAR, "FL,FR,FC,LFE,RL,RR"},
        [7] = {FRONT ",front-center,lfe,rear-center," SIDE, "FL,FR,FC,LFE,RC,SL,SR"},
        [8] = {FRONT ",front-center,lfe," REAR "," SIDE, "FL,FR,FC,LFE,RL,RR,SL,SR"},
    };
    return layouts[speaker_count][names];
}

static bool answers(void)
{
    if (!process_is_running(server))
        fail_msg("PulseAudio ended: %s", process_output(scratch_path("pulse.log")));
    return process_run((const char *[]){"pactl", "info", NULL}, NULL, NULL) == 0;
}

pid_t sound_server_start(void)
{
    assert_true(address[0] && !process_is_running(server));
    char listener[PATH_MAX];
    snprintf(listener, sizeof listener, "module-native-protocol-unix socket=%s auth-anonymous=1",
             scratch_path("pulse.socket"));
    /* With rewinds, the monitor hears samples that are later taken back. */
    char sink[256];
    snprintf(sink, sizeof sink,
             "module-null-sink sink_name=out rate=48000 channels=%u channel_map=%s "
             "format=float32le norewinds=1",
             speaker_count, sound_server_speakers(PULSEAUDIO_NAMES));
    server = process_spawn((const char *[]){"pulseaudio", "-n", "--daemonize=no",
                                            "--exit-idle-time=-1", "--use-pid-file=no",
                                            "--disable-shm=yes", "-L", sink, "-L", listener, NULL},
                           NULL, scratch_path("pulse.log"));
    assert_eventually(answers());
    return server;
}

void sound_server_stop(void)
{
    process_kill(server);
    server = 0;
}

pid_t jack_server_start(void)
{
    pid_t jack = process_spawn((const char *[]){"jackd", "--no-realtime", "--sync", "-d", "dummy",
                                                "--rate=48000", "--period=512", NULL},
                               NULL, NULL);
    assert_eventually(process_run((const char *[]){"jack_lsp", NULL}, NULL, NULL) == 0);
    return jack;
}

static size_t file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

float *sound_server_record(double seconds, size_t *frames)
{
    *frames = (size_t)lround(seconds * SOUND_SERVER_RATE);
    size_t size = *frames * speaker_count * sizeof(float);
    char channels[32], map[128];
    snprintf(channels, sizeof channels, "--channels=%u", speaker_count);
    snprintf(map, sizeof map, "--channel-map=%s", sound_server_speakers(PULSEAUDIO_NAMES));
    const char *path = scratch_path("overheard.raw");
    pid_t recorder = process_spawn((const char *[]){"parec", "--device=out.monitor", "--raw",
                                                    "--format=float32le", "--rate=48000", channels,
                                                    map, "--latency-msec=20", NULL},
                                   path, NULL);
    pause_seconds(seconds);
    assert_eventually(file_size(path) >= size);
    process_kill(recorder);

    float *samples = malloc(size);
    FILE *file = fopen(path, "rb");
    assert_true(samples && file);
    assert_int_equal(fread(samples, 1, size, file), size);
    fclose(file);
    return samples;
}
