/* foleyctl is the daemon's client for the command line. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/text.h"
#include "foleyctl/ask.h"
#include "foleyctl/client/connection.h"
#include "foleyctl/play.h"
#include "foleyctl/top/top.h"
#include "foleyctl/watch.h"
#include "os/log.h"

#define DEFAULT_HOST "127.0.0.1"
#define DEFAULT_PORT "17770"
#define DEFAULT_PATTERN "/on/*"
#define USAGE                                                                     \
    "usage: foleyctl [--host HOST] [--port PORT [--tcp]] ADDRESS [ARGUMENT...]\n" \
    "       foleyctl [--host HOST] [--port PORT [--tcp]] watch [PATTERN] | top | play SCRIPT\n"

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
          "  --tcp        use TCP; --port then gives the port of the daemon's --tcp\n"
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

enum option { OPTION_HOST, OPTION_PORT, OPTION_TCP, OPTION_HELP, OPTION_VERSION, NO_OPTION };

/* A long option may be shortened to any beginning that only one of them has. */
static enum option find_option(const char *word)
{
    static const char *const names[NO_OPTION] = {"--host", "--port", "--tcp", "--help",
                                                 "--version"};
    if (word[1] != '-')
        return word[1] == 'h' ? OPTION_HELP : NO_OPTION;
    size_t length = strcspn(word, "=");
    enum option found = NO_OPTION;
    int matches = 0;
    for (enum option option = 0; option < NO_OPTION; option++) {
        if (strncmp(word, names[option], length) == 0)
            found = option, matches++;
    }
    bool takes_value = found == OPTION_HOST || found == OPTION_PORT;
    return matches == 1 && (takes_value || !word[length]) ? found : NO_OPTION;
}

/* Returns an exit status, or CARRY_ON with `*at` at the first word that is no option. Options end
 * there, so that -6 after an address is an argument. */
static int read_options(int count, char **words, int *at, struct peer *peer)
{
    while (*at < count && words[*at][0] == '-' && words[*at][1]) {
        const char *word = words[(*at)++], *equals = strchr(word, '=');
        if (strcmp(word, "--") == 0)
            break;
        enum option option = find_option(word);
        if (option == NO_OPTION)
            return wrong_usage("there is no such option", word);
        if (option == OPTION_HELP || option == OPTION_VERSION) {
            fputs(option == OPTION_HELP ? help : "foleyctl " PACKAGE_VERSION "\n", stdout);
            return EXIT_SUCCESS;
        }
        if (option == OPTION_TCP) {
            peer->is_tcp = true;
            continue;
        }
        const char *value = equals ? equals + 1 : words[(*at)++];
        if (!value)
            return wrong_usage("this option needs a value", word);
        if (option == OPTION_PORT && !is_port(value))
            return wrong_usage("the port is not a whole number from 1 to 65535", value);
        *(option == OPTION_HOST ? &peer->host : &peer->port) = value;
    }
    if (peer->is_tcp && !peer->port)
        return wrong_usage("--tcp needs --port, as the daemon has no usual TCP port", NULL);
    peer->port = peer->port ? peer->port : DEFAULT_PORT;
    return CARRY_ON;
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
    int most_words;     /* The count includes the command's name. */
    const char *absent; /* This is the error for the name alone, or NULL if that is allowed. */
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
    struct peer peer = {.host = DEFAULT_HOST};
    int at = 1, status = read_options(count, words, &at, &peer);
    if (status == CARRY_ON)
        status = run_command(peer, words + at, count - at);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        log_error("cannot write to standard output: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
