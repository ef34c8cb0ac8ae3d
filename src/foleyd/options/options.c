#include "foleyd/options/options.h"

#include <stdio.h>
#include <string.h>

#include "base/spelling.h"
#include "base/text.h"
#include "foleyd/options/option_table.h"
#include "os/log.h"

static const struct {
    const char *word, *operands;
    int least, most;
} subcommands[] = {
    [RUN_DAEMON] = {"", "[PROJECT]", 0, 1},
    [RUN_CHECK] = {"check", "PROJECT", 1, 1},
    [RUN_RENDER] = {"render", "PROJECT SCRIPT -o OUT.wav", 2, 2},
    [RUN_LAYOUT] = {"layout", "PROJECT -o OUT.tosc", 1, 1},
    [RUN_SCHEMA] = {"schema", "", 0, 0},
    [RUN_DEVICES] = {"devices", "", 0, 0},
};

void options_print_help(void)
{
    puts("Usage: foleyd [PROJECT] [options]                  run the daemon; the demo by default\n"
         "       foleyd check PROJECT                        report every mistake in a project\n"
         "       foleyd render PROJECT SCRIPT -o OUT.wav     play a script offline\n"
         "       foleyd layout PROJECT -o OUT.tosc           write a TouchOSC layout\n"
         "       foleyd schema                               print a JSON Schema for editors\n"
         "       foleyd devices                              list audio outputs\n\n"
         "PROJECT is a project file, or a folder of sounds.\n");
    for (size_t i = 0; i < option_count; i++)
        printf("  %s %-*s %s\n", option_table[i].name, 21 - (int)strlen(option_table[i].name),
               option_table[i].value, option_table[i].help);
    puts("  --help, --version\n\nSee foleyd(1), foley.yaml(5) and foleyd-osc(7).");
}

static const struct option *find_option(const char *word, size_t length)
{
    struct spelling spelling = spelling_start(word, length);
    for (size_t i = 0; i < option_count; i++) {
        if (text_equals(option_table[i].name, word, length))
            return &option_table[i];
        spelling_offer(&spelling, option_table[i].name);
    }
    log_error("there is no option %.*s%s; --help lists all", (int)length, word,
              spelling_hint(spelling.nearest).text);
    return NULL;
}

/* Takes `--name value`, `--name=value` or a bare `--name`, and moves `*at` to its last word. */
static bool read_option(struct options *options, char **argv, int *at)
{
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    const struct option *option = find_option(word, length);
    if (!option)
        return false;
    const char *text = word[length] ? word + length + 1 : option->value[0] ? argv[++*at] : "";
    if (!text) {
        log_error("%s needs a value: %s", option->name, option->value);
        return false;
    }
    const char *wanted = option->read(options, text);
    if (wanted)
        log_error("%s takes %s, not \"%s\"", option->name, wanted, text);
    options->given |= 1u << (option - option_table);
    return !wanted;
}

static bool suits_subcommand(const struct options *options, int operands)
{
    enum subcommand run = options->subcommand;
    for (size_t i = 0; i < option_count; i++) {
        if (options->given & 1u << i && !(option_table[i].flags & 1u << run)) {
            log_error("%s is not an option of %s", option_table[i].name,
                      run == RUN_DAEMON ? "the daemon" : subcommands[run].word);
            return false;
        }
    }
    if (operands >= subcommands[run].least && operands <= subcommands[run].most &&
        (options->output || (run != RUN_RENDER && run != RUN_LAYOUT)))
        return true;
    log_error("usage: foleyd %s%s%s; see --help", subcommands[run].word,
              run == RUN_DAEMON || subcommands[run].most == 0 ? "" : " ",
              subcommands[run].operands);
    return false;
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
                                .rest = 30,
                                .rate = 48000,
                                .block = 256,
                                .channels = 2,
                                .isa = ISA_COUNT,
                                .seconds = -1};
    int operands = 0;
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
        } else if (!read_option(options, argv, &at)) {
            return false;
        }
    }
    return suits_subcommand(options, operands);
}

static void take_child_defaults(struct options *options)
{
    static const struct {
        const char *name, *text;
    } defaults[] = {{"--port", "0"},    {"--listen", "127.0.0.1"}, {"--http", "off"},
                    {"--no-watch", ""}, {"--rest", "off"},         {"--missing", "warn"}};
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        const struct option *option = find_option(defaults[i].name, strlen(defaults[i].name));
        if (!(options->given & 1u << (option - option_table)))
            option->read(options, defaults[i].text);
    }
}

bool options_settle(struct options *options)
{
    if (options->is_child)
        take_child_defaults(options);
    /* The number of a free UDP port may be taken for TCP. */
    options->http_is_off |= options->port == 0 && options->http == 0;
    if (options->has_tcp && options->tcp != 0 && options->tcp == options_http_port(options)) {
        log_error("--tcp cannot have port %u, which serves HTTP; choose another, or say --http off",
                  options->tcp);
        return false;
    }
    for (uint32_t i = 0; i < options->hosts.address_count; i++) {
        if (!hosts_may_listen(&options->hosts, &options->hosts.addresses[i]))
            return false;
    }
    return true;
}

uint16_t options_http_port(const struct options *options)
{
    uint32_t usual = HAVE_HTTP ? options->port : 0;
    return options->http_is_off ? 0 : (uint16_t)(options->http ? options->http : usual);
}
