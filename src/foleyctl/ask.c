/* A /sync follows the message, and its answer marks the end of the replies. They are kept until
 * then, because the socket would overflow while a slow terminal or a full pipe held up printing. */
#include "foleyctl/ask.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "base/arena.h"
#include "base/list.h"
#include "os/log.h"
#include "osc/packet.h"
#include "osc/script.h"

struct reply {
    struct list link;
    size_t size;
    char bytes[];
};

struct request {
    struct osc_message message;
    struct list replies;
    struct arena arena;
};

static struct osc_argument argument_of(char *word)
{
    size_t length = strlen(word);
    if (length < 2 || word[0] != '"' || word[length - 1] != '"')
        return script_argument(word);
    script_unescape(word + 1, length - 2);
    return osc_text(word + 1);
}

/* compose(), collect() and exchange() return 0 or an errno. */
static int compose(struct request *request, char **words, int count)
{
    struct osc_argument *arguments = ARENA_NEW(&request->arena, struct osc_argument, count);
    if (!arguments)
        return ENOMEM;
    for (int i = 1; i < count; i++)
        arguments[i - 1] = argument_of(words[i]);
    request->message = (struct osc_message){words[0], arguments, (uint32_t)count - 1};
    return 0;
}

static int collect(struct request *request, struct connection *connection,
                   const struct osc_argument *token)
{
    char bytes[CONNECTION_MAX_BYTES], last[64];
    size_t last_size = osc_encode(&(struct osc_message){"/synced", token, 1}, last, sizeof last);
    if (last_size == 0)
        return ENOMEM;
    for (;;) {
        size_t size = 0;
        int error = connection_receive(connection, bytes, &size, CONNECTION_TIMEOUT_SECONDS * 1000);
        if (error || (size == last_size && memcmp(bytes, last, size) == 0))
            return error;
        struct reply *reply = arena_alloc(&request->arena, 1, sizeof *reply + size);
        if (!reply)
            return ENOMEM;
        reply->size = size;
        memcpy(reply->bytes, bytes, size);
        list_append(&request->replies, &reply->link);
    }
}

static int exchange(struct request *request, struct connection *connection)
{
    char text[32];
    snprintf(text, sizeof text, "foleyctl-%ld", (long)uv_os_getpid());
    struct osc_argument token = osc_text(text);
    int error = connection_send(connection, &request->message);
    if (!error)
        error = connection_send(connection, &(struct osc_message){"/sync", &token, 1});
    return error ? error : collect(request, connection, &token);
}

static void print_message(void *context, const struct osc_message *message, uint64_t time,
                          const void *bytes, size_t size)
{
    (void)time, (void)bytes, (void)size;
    bool *all_well = context;
    if (strcmp(message->address, "/error") == 0)
        *all_well = false;
    script_print(stdout, message);
}

static bool print_replies(const struct request *request)
{
    bool all_well = true;
    LIST_EACH(struct reply, reply, &request->replies, link) {
        struct osc_fault fault = osc_read(reply->bytes, reply->size, print_message, &all_well);
        if (fault.verdict != OSC_SOUND) {
            log_error("a reply cannot be read: %s", fault.explanation);
            all_well = false;
        }
    }
    return all_well;
}

bool ask(struct connection *connection, char **words, int count)
{
    struct request request = {0};
    list_init(&request.replies);
    int error = compose(&request, words, count);
    if (!error) {
        do
            error = exchange(&request, connection);
        while (error == ECONNREFUSED && list_is_empty(&request.replies) &&
               connection_try_next(connection));
    }
    if (strcmp(words[0], "/quit") == 0 && connection_error_is_absence(error))
        error = 0;

    bool all_well = print_replies(&request);
    if (error == ETIMEDOUT && !list_is_empty(&request.replies))
        log_error("%s port %s fell silent, so replies may be missing", connection->peer.host,
                  connection->peer.port);
    else if (error)
        connection_explain(connection, error);
    arena_free(&request.arena);
    return !connection_report_loss(connection) && all_well && !error;
}
