#include "support/pipewire.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/process.h"
#include "support/scratch.h"
#include "support/sound_server.h"
#include "support/test.h"

static pid_t server, manager;

/* Returns an empty path if there is no plug-in. */
static const char *plugin_path(void)
{
    static char path[PATH_MAX];
    const char *build = getenv("FOLEYD_BUILD");
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern,
             "{%s/pipewire-alsa,}/usr/lib{*,/*}/alsa-lib/libasound_module_pcm_pipewire.so",
             build ? build : ".");
    glob_t found;
    if (glob(pattern, GLOB_BRACE, NULL, &found) != 0 || !realpath(found.gl_pathv[0], path))
        path[0] = '\0';
    globfree(&found);
    return path;
}

bool pipewire_is_installed(void)
{
    return plugin_path()[0] && process_is_installed("pipewire") &&
           process_is_installed("wireplumber") && sound_server_is_installed();
}

const char *pipewire_alsa_configuration(void)
{
    static char text[2 * PATH_MAX];
    snprintf(text, sizeof text,
             "pcm_type.pipewire.lib \"%s\"\n"
             "pcm.pulse { type pulse }\n"
             "pcm.default { type pipewire }\n",
             plugin_path());
    return text;
}

static void configure_server(void)
{
    char text[2 * PATH_MAX];
    snprintf(text, sizeof text,
             "context.properties = { default.clock.min-quantum = 32, vm.overrides = {} }\n"
             "context.modules = [{ name = libpipewire-module-protocol-pulse,\n"
             "  args = { server.address = [ \"%s\" ] } }]\n"
             "context.objects = [{ factory = adapter, args = {\n"
             "  factory.name = support.null-audio-sink, media.class = Audio/Sink,\n"
             "  node.name = out, audio.position = [ %s ] } }]\n",
             getenv("PULSE_SERVER"), sound_server_speakers(PIPEWIRE_NAMES));
    scratch_text(".config/pipewire/pipewire.conf.d/test.conf", text);
}

/* WirePlumber must touch no hardware and no bus. Version 0.4 reads the Lua, and 0.5 the rest. */
static void configure_manager(void)
{
    scratch_text(".config/wireplumber/main.lua.d/89-test.lua",
                 "alsa_monitor.enable = function() end\n"
                 "v4l2_monitor.enable = function() end\n"
                 "libcamera_monitor.enable = function() end\n"
                 "default_access.properties[\"enable-flatpak-portal\"] = false\n");
    scratch_text(".config/wireplumber/bluetooth.lua.d/90-enable-all.lua", "");
    scratch_text(".config/wireplumber/wireplumber.conf.d/test.conf",
                 "wireplumber.profiles = { main = { hardware.audio = disabled,\n"
                 "  hardware.bluetooth = disabled, hardware.video-capture = disabled } }\n");
}

/* The name is empty until PipeWire answers, and a placeholder until WirePlumber has chosen. */
static const char *default_output(pid_t needed, const char *log)
{
    if (!process_is_running(needed))
        fail_msg("PipeWire ended: %s", process_output(scratch_path(log)));
    const char *path = scratch_path("default-sink.txt");
    process_run((const char *[]){"pactl", "get-default-sink", NULL}, path, NULL);
    return process_output(path);
}

void pipewire_start(void)
{
    configure_server();
    configure_manager();
    server = process_spawn((const char *[]){"pipewire", NULL}, NULL, scratch_path("pipewire.log"));
    assert_eventually(default_output(server, "pipewire.log")[0]);
    manager =
        process_spawn((const char *[]){"wireplumber", NULL}, NULL, scratch_path("wireplumber.log"));
    assert_eventually(strcmp(default_output(manager, "wireplumber.log"), "out\n") == 0);
}

void pipewire_stop(int signal)
{
    process_signal(server, signal);
    process_wait(server, PATIENCE);
    process_kill(manager);
}

void pipewire_force_quantum(int frames)
{
    char value[16];
    snprintf(value, sizeof value, "%d", frames);
    const char *words[] = {"pw-metadata", "--name=settings", "0", "clock.force-quantum", value,
                           NULL};
    assert_int_equal(process_run(words, NULL, NULL), 0);
}
