#include "foleyd/options.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/spelling.h"
#include "base/text.h"
#include "engine/engine.h"

enum {
    DAEMON = 1 << RUN_DAEMON,
    CHECK = 1 << RUN_CHECK,
    RENDER = 1 << RUN_RENDER,
    LAYOUT = 1 << RUN_LAYOUT
};

static const struct {
    const char *word, *operands;
    int least, most;
} subcommands[] = {
    [RUN_DAEMON] = {"", "[PROJECT]", 0, 1},
    [RUN_CHECK] = {"check", "PROJECT", 1, 1},
    [RUN_RENDER] = {"render", "PROJECT SCRIPT -o OUT.wav", 2, 2},
    [RUN_LAYOUT] = {"layout", "PROJECT -o OUT.tosc", 1, 1},
    [RUN_DEVICES] = {"devices", "", 0, 0},
};

struct option {
    const char *name, *value;
    unsigned subcommands;
    /* Returns NULL, or what the value should have been. */
    const char *(*read)(struct options *options, const char *text);
    const char *help;
};

static bool read_whole(const char *text, uint32_t least, uint32_t most, uint32_t *number)
{
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    *number = (uint32_t)value;
    return end != text && *end == '\0' && value >= least && value <= most;
}

static const char *read_port(struct options *options, const char *text)
{
    return read_whole(text, 1, UINT16_MAX, &options->port) ? NULL : "a number from 1 to 65535";
}

static const char *read_http(struct options *options, const char *text)
{
    options->http_is_off = strcmp(text, "off") == 0;
    bool good = options->http_is_off || read_whole(text, 1, UINT16_MAX, &options->http);
    return good ? NULL : "a number from 1 to 65535, or off";
}

uint16_t options_http_port(const struct options *options)
{
    uint32_t usual = HAVE_HTTP ? options->port : 0;
    return options->http_is_off ? 0 : (uint16_t)(options->http ? options->http : usual);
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

static const char *read_device(struct options *options, const char *text)
{
    options->device = text;
    return NULL;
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

static const char *read_plugin(struct options *options, const char *text)
{
    if (options->plugin_count == MAX_PLUGINS)
        return "at most 32 files";
    options->plugins[options->plugin_count++] = text;
    return text[0] ? NULL : "a file";
}

static const char *read_rate(struct options *options, const char *text)
{
    return read_whole(text, 8000, 192000, &options->rate) ? NULL : "a number from 8000 to 192000";
}

static const char *read_block(struct options *options, const char *text)
{
    bool good = read_whole(text, BLOCK_GRAIN, BLOCK_MAX, &options->block);
    return good && options->block % BLOCK_GRAIN == 0 ? NULL : "a multiple of 16, up to 1024";
}

static const char *read_channels(struct options *options, const char *text)
{
    return read_whole(text, 1, ENGINE_MAX_CHANNELS, &options->channels) ? NULL
                                                                        : "a number from 1 to 64";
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
static const struct option table[] = {
    {"--port",     "PORT",     DAEMON,          read_port,     "listen on this UDP port (17770)"},
    {"--http",     "PORT",     DAEMON,          read_http,     "serve the console and OSCQuery here, or off (as --port)"},
    {"--listen",   "ADDRESS",  DAEMON,          read_listen,   "listen here; may be repeated (127.0.0.1 and ::1)"},
    {"--allow",    "CIDR",     DAEMON,          read_allow,    "let these hosts play and mix; may be repeated"},
    {"--trust",    "CIDR",     DAEMON,          read_trust,    "let these also define, reload and quit"},
    {"--device",   "NAME",     DAEMON,          read_device,   "part of an output's name, or null (the default output)"},
    {"--record",   "FILE.wav", DAEMON,          read_record,   "record the output"},
    {"--capture",  "FILE",     DAEMON,          read_capture,  "write a script that renders the same sound"},
    {"--feedback", "HOST:PORT", DAEMON,         read_feedback, "send it changes; a pattern may follow (/fader//*)"},
    {"--rate",     "HZ",       DAEMON | RENDER, read_rate,     "sample rate (48000)"},
    {"--block",    "FRAMES",   DAEMON | RENDER, read_block,    "frames mixed at a time (256)"},
    {"--channels", "N",        DAEMON | RENDER, read_channels, "output channels (2)"},
    {"--isa",      "NAME",     DAEMON | RENDER, read_isa,      "portable, avx2 or avx512 (the best)"},
    {"--seed",     "N",        DAEMON | RENDER, read_seed,     "fix the random choices"},
    {"--profiles", "DIR",      DAEMON | RENDER, read_profiles, "where mixes are saved (profiles, beside the project)"},
    {"--plugin",   "FILE.so",  DAEMON | RENDER | CHECK | LAYOUT, read_plugin, "add generators and kinds; may be repeated"},
    {"-o",         "OUT",      RENDER | LAYOUT, read_output,   "render and layout: the file to write"},
    {"--seconds",  "S",        RENDER,          read_seconds,  "render: the exact length (until all is silent)"},
};
// clang-format on

void options_print_help(void)
{
    puts("Usage: foleyd [PROJECT] [options]                  run the daemon; the demo by default\n"
         "       foleyd check PROJECT                        report every mistake in a project\n"
         "       foleyd render PROJECT SCRIPT -o OUT.wav     play a script offline\n"
         "       foleyd layout PROJECT -o OUT.tosc           write a TouchOSC layout\n"
         "       foleyd devices                              list audio outputs\n\n"
         "PROJECT is a project file, or a folder of sounds.\n");
    for (size_t i = 0; i < COUNT_OF(table); i++)
        printf("  %s %-*s %s\n", table[i].name, 19 - (int)strlen(table[i].name), table[i].value,
               table[i].help);
    puts("  --help, --version\n\nSee foleyd(1), foley.yaml(5) and foleyd-osc(7).");
}

static const struct option *find_option(const char *word, size_t length)
{
    struct spelling spelling = spelling_start(word, length);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (text_equals(table[i].name, word, length))
            return &table[i];
        spelling_offer(&spelling, table[i].name);
    }
    log_error("there is no option %.*s; the nearest is %s, and --help lists all", (int)length, word,
              spelling.nearest);
    return NULL;
}

/* Takes `--name value` or `--name=value`, and moves `*at` to its last word. */
static bool read_option(struct options *options, char **argv, int *at, uint32_t *given)
{
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    const struct option *option = find_option(word, length);
    if (!option)
        return false;
    const char *text = word[length] ? word + length + 1 : argv[++*at];
    if (!text) {
        log_error("%s needs a value: %s", option->name, option->value);
        return false;
    }
    const char *wanted = option->read(options, text);
    if (wanted)
        log_error("%s takes %s, not \"%s\"", option->name, wanted, text);
    *given |= 1u << (option - table);
    return !wanted;
}

static bool suits_subcommand(const struct options *options, int operands, uint32_t given)
{
    enum subcommand run = options->subcommand;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (given & 1u << i && !(table[i].subcommands & 1u << run)) {
            log_error("%s is not an option of %s", table[i].name,
                      run == RUN_DAEMON ? "the daemon" : subcommands[run].word);
            return false;
        }
    }
    if (operands >= subcommands[run].least && operands <= subcommands[run].most &&
        (options->output || (run != RUN_RENDER && run != RUN_LAYOUT)))
        return true;
    log_error("usage: foleyd %s%s%s; see --help", subcommands[run].word,
              run == RUN_DAEMON || run == RUN_DEVICES ? "" : " ", subcommands[run].operands);
    return false;
}

static bool is_guarded(const struct hosts *hosts)
{
    for (uint32_t i = 0; i < hosts->address_count; i++) {
        if (!hosts_may_listen(hosts, &hosts->addresses[i]))
            return false;
    }
    return true;
}

static bool take_subcommand(struct options *options, const char *word)
{
    for (enum subcommand run = RUN_CHECK; run <= RUN_DEVICES; run++) {
        if (strcmp(word, subcommands[run].word) == 0) {
            options->subcommand = run;
            return true;
        }
    }
    return false;
}

bool options_parse(struct options *options, int argc, char **argv)
{
    *options = (struct options){.port = DEFAULT_PORT,
                                .rate = 48000,
                                .block = 256,
                                .channels = 2,
                                .isa = ISA_COUNT,
                                .seconds = -1};
    int operands = 0;
    uint32_t given = 0;
    bool only_operands = false;
    for (int at = 1; at < argc; at++) {
        const char *word = argv[at];
        if (only_operands || word[0] != '-') {
            bool first = operands == 0 && options->subcommand == RUN_DAEMON && !only_operands;
            if (!first || !take_subcommand(options, word))
                *(operands++ == 0 ? &options->project : &options->script) = word;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            options->subcommand = RUN_HELP;
            return true;
        } else if (strcmp(word, "--version") == 0) {
            options->subcommand = RUN_VERSION;
            return true;
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else if (!read_option(options, argv, &at, &given)) {
            return false;
        }
    }
    return suits_subcommand(options, operands, given) && is_guarded(&options->hosts);
}
