#include "foleyd/options/option_table.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "engine/engine.h"

static bool read_whole(const char *text, uint32_t least, uint32_t most, uint32_t *number)
{
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    *number = (uint32_t)value;
    return end != text && *end == '\0' && value >= least && value <= most;
}

static const char *read_port(struct options *options, const char *text)
{
    return read_whole(text, 0, UINT16_MAX, &options->port) ? NULL
                                                           : "a whole number from 0 to 65535";
}

static const char *read_tcp(struct options *options, const char *text)
{
    options->has_tcp = strcmp(text, "off") != 0;
    bool good = !options->has_tcp || read_whole(text, 0, UINT16_MAX, &options->tcp);
    return good ? NULL : "a whole number from 0 to 65535, or off";
}

static const char *read_child(struct options *options, const char *text)
{
    options->is_child = true;
    return text[0] ? "no value" : NULL;
}

static const char *read_missing(struct options *options, const char *text)
{
    options->skips_missing = strcmp(text, "warn") == 0;
    return options->skips_missing || strcmp(text, "error") == 0 ? NULL : "warn or error";
}

static const char *read_http(struct options *options, const char *text)
{
    options->http_is_off = strcmp(text, "off") == 0;
    bool good = options->http_is_off || read_whole(text, 1, UINT16_MAX, &options->http);
    return good ? NULL : "a whole number from 1 to 65535, or off";
}

static const char *read_listen(struct options *options, const char *text)
{
    return hosts_add_address(&options->hosts, text) ? NULL
                                                    : "up to 16 addresses like 192.168.1.5 or ::";
}

static const char *read_network(struct networks *networks, const char *text)
{
    return hosts_add_network(networks, text) ? NULL : "up to 32 networks like 192.168.1.0/24";
}

static const char *read_allow(struct options *options, const char *text)
{
    return read_network(&options->hosts.allowed, text);
}

static const char *read_trust(struct options *options, const char *text)
{
    return read_network(&options->hosts.trusted, text);
}

static const char *read_config(struct options *options, const char *text)
{
    options->config = text;
    return text[0] ? NULL : "a file";
}

static const char *read_device(struct options *options, const char *text)
{
    options->device = text;
    return NULL;
}

static const char *read_channel_order(struct options *options, const char *text)
{
    static const char *const words[] = {
        [CHANNEL_ORDER_AUTO] = "auto", [CHANNEL_ORDER_WAV] = "wav", [CHANNEL_ORDER_ALSA] = "alsa"};
    for (options->channel_order = 0; options->channel_order < COUNT_OF(words);
         options->channel_order++) {
        if (strcmp(text, words[options->channel_order]) == 0)
            return NULL;
    }
    return "auto, wav or alsa";
}

static const char *read_rest(struct options *options, const char *text)
{
    options->rest = 0;
    bool good = strcmp(text, "off") == 0 || read_whole(text, 1, 86400, &options->rest);
    return good ? NULL : "a whole number from 1 to 86400, or off";
}

static const char *read_record(struct options *options, const char *text)
{
    options->record = text;
    return NULL;
}

static const char *read_capture(struct options *options, const char *text)
{
    options->capture = text;
    return NULL;
}

static const char *read_feedback(struct options *options, const char *text)
{
    if (options->feedback_count == MAX_SURFACES)
        return "at most 16 surfaces";
    struct surface *surface = &options->feedback[options->feedback_count++];
    char port[8] = "";
    int end = 0;
    uint32_t number = 0;
    if ((sscanf(text, "[%255[^]]]:%7[0-9]%n", surface->host, port, &end) != 2 &&
         sscanf(text, "%255[^:/]:%7[0-9]%n", surface->host, port, &end) != 2) ||
        !read_whole(port, 1, UINT16_MAX, &number) || (text[end] && text[end] != '/'))
        return "HOST:PORT, and perhaps a pattern, as in 127.0.0.1:9000/bus/*/mute";
    surface->port = (uint16_t)number;
    surface->pattern = text[end] ? text + end : "/fader//*";
    return NULL;
}

static const char *read_output(struct options *options, const char *text)
{
    options->output = text;
    return NULL;
}

static const char *read_profiles(struct options *options, const char *text)
{
    options->profiles = text;
    return text[0] ? NULL : "a folder";
}

static const char *read_no_watch(struct options *options, const char *text)
{
    options->no_watch = true;
    return text[0] ? "no value" : NULL;
}

static const char *read_plugin(struct options *options, const char *text)
{
    if (options->plugin_count == MAX_PLUGINS)
        return "at most 32 files";
    options->plugins[options->plugin_count++] = text;
    return text[0] ? NULL : "a file";
}

static const char *read_rate(struct options *options, const char *text)
{
    return read_whole(text, 8000, 192000, &options->rate) ? NULL
                                                          : "a whole number from 8000 to 192000";
}

static const char *read_block(struct options *options, const char *text)
{
    bool good = read_whole(text, SUBBLOCK, BLOCK_MAX, &options->block);
    return good && options->block % SUBBLOCK == 0 ? NULL : "a multiple of 16, up to 1024";
}

static const char *read_channels(struct options *options, const char *text)
{
    return read_whole(text, 1, ENGINE_MAX_CHANNELS, &options->channels)
               ? NULL
               : "a whole number from 1 to 64";
}

static const char *read_headphones(struct options *options, const char *text)
{
    options->headphones = true;
    return text[0] ? "no value" : NULL;
}

static const char *read_hrtf(struct options *options, const char *text)
{
    options->hrtf = text;
    return text[0] ? NULL : "a file";
}

static const char *read_isa(struct options *options, const char *text)
{
    for (options->isa = 0; options->isa < ISA_COUNT; options->isa++) {
        if (strcmp(text, isa_name(options->isa)) == 0)
            return NULL;
    }
    return strcmp(text, "best") == 0 ? NULL : "best, portable, avx2 or avx512";
}

static const char *read_seed(struct options *options, const char *text)
{
    char *end = NULL;
    errno = 0;
    options->seed = strtoull(text, &end, 10);
    options->seeded = true;
    return end != text && *end == '\0' && errno == 0 ? NULL : "a whole number";
}

static const char *read_seconds(struct options *options, const char *text)
{
    char *end = NULL;
    options->seconds = strtod(text, &end);
    bool good = end != text && *end == '\0' && options->seconds >= 0 && options->seconds <= 1e6;
    return good ? NULL : "a number from 0 to 1000000";
}

// clang-format off
const struct option option_table[] = {
    {"--config",   "FILE",      DAEMON | IS_NO_KEY,        read_config,     "take options from it (~/.config/foleyd/foleyd.yaml)"},
    {"--child",    "",          DAEMON | IS_NO_KEY,        read_child,      "belong to a game: print a free port, and end with the input"},
    {"--port",     "PORT",      DAEMON,                    read_port,       "listen on this UDP port; 0 takes a free one (17770)"},
    {"--tcp",      "PORT",      DAEMON,                    read_tcp,        "take OSC over TCP too; 0 takes a free port (off)"},
    {"--http",     "PORT",      DAEMON,                    read_http,       "serve the console and OSCQuery here, or off (as --port)"},
    {"--listen",   "ADDRESS",   DAEMON | REPEATS,          read_listen,     "listen here; may be repeated (127.0.0.1 and ::1)"},
    {"--allow",    "CIDR",      DAEMON | REPEATS,          read_allow,      "let these hosts play and mix; may be repeated"},
    {"--trust",    "CIDR",      DAEMON | REPEATS,          read_trust,      "let these also define, reload, save and quit"},
    {"--device",   "NAME",      DAEMON,                    read_device,     "part of an output's name, or null (the default output)"},
    {"--channel-order", "ORDER", DAEMON,                   read_channel_order, "wav or alsa, for a device that differs from its system (auto)"},
    {"--rest",     "SECONDS",   DAEMON,                    read_rest,       "close the output after so long unused, or off (30)"},
    {"--record",   "FILE.wav",  DAEMON | IS_PATH,          read_record,     "record the output"},
    {"--capture",  "FILE",      DAEMON | IS_PATH,          read_capture,    "write a script that renders the same sound"},
    {"--feedback", "HOST:PORT", DAEMON | REPEATS,          read_feedback,   "send it changes; a pattern may follow (/fader//*)"},
    {"--no-watch", "",          DAEMON,                    read_no_watch,   "do not reload when the project's files change"},
    {"--missing",  "ACTION",    DAEMON | RENDER,           read_missing,    "warn or error, for a sound file that cannot be read (error)"},
    {"--rate",     "HZ",        DAEMON | RENDER,           read_rate,       "sample rate (48000)"},
    {"--block",    "FRAMES",    DAEMON | RENDER,           read_block,      "frames mixed at a time (256)"},
    {"--channels", "N",         DAEMON | RENDER,           read_channels,   "output channels (2)"},
    {"--headphones", "",        DAEMON | RENDER,           read_headphones, "start with binaural output"},
    {"--hrtf",     "FILE.sofa", DAEMON | RENDER | IS_PATH, read_hrtf,       "the head for headphones (libmysofa's default)"},
    {"--isa",      "NAME",      DAEMON | RENDER,           read_isa,        "portable, avx2 or avx512 (the best)"},
    {"--seed",     "N",         DAEMON | RENDER,           read_seed,       "fix the random choices"},
    {"--profiles", "DIR",       DAEMON | RENDER | IS_PATH, read_profiles,   "where mixes are saved (profiles, beside the project)"},
    {"--plugin",   "FILE.so",   DAEMON | RENDER | CHECK | LAYOUT | REPEATS | IS_PATH, read_plugin,     "add generators and kinds; may be repeated"},
    {"-o",         "OUT",       RENDER | LAYOUT,           read_output,     "render and layout: the file to write"},
    {"--seconds",  "S",         RENDER,                    read_seconds,    "render: the exact length (until all has ended)"},
};
// clang-format on

const uint32_t option_count = COUNT_OF(option_table);
_Static_assert(COUNT_OF(option_table) < 32, "each has a bit, and so has the project");
