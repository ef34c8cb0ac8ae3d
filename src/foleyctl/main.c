/* foleyctl: the daemon's client for the command line. */
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/text.h"
#include "foleyctl/ask.h"
#include "foleyctl/connection.h"
#include "foleyctl/play.h"
#include "foleyctl/top/top.h"
#include "foleyctl/watch.h"
#include "os/log.h"

#define DEFAULT_HOST "127.0.0.1"
#define DEFAULT_PORT "17770"
#define DEFAULT_PATTERN "/on/*"
#define USAGE                                                             \
    "usage: foleyctl [--host HOST] [--port PORT] ADDRESS [ARGUMENT...]\n" \
    "       foleyctl [--host HOST] [--port PORT] watch [PATTERN] | top | play SCRIPT\n"

enum { CARRY_ON = -1, EXIT_USAGE = 2 };

static const char help[] =
    USAGE "\n"
          "Sends one OSC message to foleyd and prints the replies. Or:\n"
          "\n"
          "  watch        print feedback that matches PATTERN (" DEFAULT_PATTERN ") as it comes\n"
          "  top          show the load, meters and voices, live\n"
          "  play         send a script in real time\n"
          "\n"
          "  --host HOST  where the daemon runs (" DEFAULT_HOST ")\n"
          "  --port PORT  its UDP port (" DEFAULT_PORT ")\n"
          "  --help       show this help\n"
          "  --version    show the version\n"
          "\n"
          "An argument is sent as a number if it is one, and otherwise as text.\n"
          "Double quotes that get past the shell, as in '\"12\"', make it text.\n"
          "\n"
          "  foleyctl /post engine as car param/rpm 3000\n"
          "  foleyctl /bus/master/volume -6\n"
          "  foleyctl /list '/bus//*'\n";

static int wrong_usage(const char *cause, const char *word)
{
    if (word)
        log_error("%s: \"%s\"", cause, word);
    else
        log_error("%s", cause);
    fputs(USAGE, stderr);
    return EXIT_USAGE;
}

static bool is_port(const char *text)
{
    long port = strtol(text, NULL, 10);
    return text[strspn(text, DIGITS)] == '\0' && port >= 1 && port <= UINT16_MAX;
}

/* An exit status, or CARRY_ON with `optind` at the first word that is no option. */
static int read_options(int count, char **words, struct peer *peer)
{
    static const struct option options[] = {
        {"host", required_argument, NULL, 'H'},
        {"port", required_argument, NULL, 'p'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},
        {0},
    };
    for (;;) {
        const char *word = words[optind];
        /* The + stops at the address, so that -6 after it is an argument. */
        switch (getopt_long(count, words, "+:h", options, NULL)) {
        case -1:
            return CARRY_ON;
        case 'H':
            peer->host = optarg;
            break;
        case 'p':
            if (!is_port(optarg))
                return wrong_usage("the port is not a whole number from 1 to 65535", optarg);
            peer->port = optarg;
            break;
        case 'h':
            fputs(help, stdout);
            return EXIT_SUCCESS;
        case 'V':
            puts("foleyctl " PACKAGE_VERSION);
            return EXIT_SUCCESS;
        case ':':
            return wrong_usage("this option needs a value", word);
        default:
            return wrong_usage("there is no such option", word);
        }
    }
}

static bool run_watch(struct connection *connection, char **words, int count)
{
    return watch(connection, count > 1 ? words[1] : DEFAULT_PATTERN);
}

static bool run_top(struct connection *connection, char **words, int count)
{
    (void)words, (void)count;
    return top(connection);
}

static bool run_play(struct connection *connection, char **words, int count)
{
    (void)count;
    return play(connection, words[1]);
}

struct command {
    const char *name;
    bool (*run)(struct connection *connection, char **words, int count);
    int most_words;     /* with its name */
    const char *absent; /* what to say if its name stands alone, unless it may */
};

static const struct command *find_command(const char *word)
{
    static const struct command message = {NULL, ask, INT_MAX, NULL};
    static const struct command commands[] = {
        {"watch", run_watch, 2, NULL},
        {"top", run_top, 1, NULL},
        {"play", run_play, 2, "the script is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i].name) == 0)
            return &commands[i];
    }
    return word[0] == '/' ? &message : NULL;
}

static int run_command(struct peer peer, char **words, int count)
{
    if (count < 1)
        return wrong_usage("an address is missing", NULL);
    const struct command *command = find_command(words[0]);
    if (!command)
        return wrong_usage("this is no command, and an address must begin with /", words[0]);
    if (count == 1 && command->absent)
        return wrong_usage(command->absent, NULL);
    if (command->name && count > 1 && strncmp(words[1], "--", 2) == 0)
        return wrong_usage("options go before the command", words[1]);
    if (count > command->most_words)
        return wrong_usage("this word is one too many", words[command->most_words]);

    struct connection connection;
    bool succeeded = connection_open(&connection, peer) && command->run(&connection, words, count);
    connection_close(&connection);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int count, char **words)
{
    log_set_program("foleyctl");
    struct peer peer = {DEFAULT_HOST, DEFAULT_PORT};
    int status = read_options(count, words, &peer);
    if (status == CARRY_ON)
        status = run_command(peer, words + optind, count - optind);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        log_error("cannot write to standard output: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
