/* foleyctl: the daemon's client for the command line. */
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "foleyctl/ask.h"
#include "foleyctl/connection.h"

#define DEFAULT_HOST "127.0.0.1"
#define DEFAULT_PORT "17770"
#define USAGE "usage: foleyctl [--host HOST] [--port PORT] ADDRESS [ARGUMENT...]\n"

enum { CARRY_ON = -1, EXIT_USAGE = 2 };

static const char help[] =
    USAGE "\n"
          "Sends one OSC message to foleyd and prints the replies.\n"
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
    return text[strspn(text, "0123456789")] == '\0' && port >= 1 && port <= UINT16_MAX;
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
                return wrong_usage("the port is not a number from 1 to 65535", optarg);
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

static int run_command(struct peer peer, char **words, int count)
{
    if (count < 1)
        return wrong_usage("an address is missing", NULL);
    if (words[0][0] != '/')
        return wrong_usage("the address does not begin with /", words[0]);
    struct connection connection;
    bool succeeded = connection_open(&connection, peer) && ask(&connection, words, count);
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
