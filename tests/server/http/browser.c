#include "server/http/browser.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "osc/packet.h"
#include "osc/script.h"
#include "support/clips.h"
#include "support/ports.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

static char port[8];
static struct sockaddr_in source, target;

void web_route(const char *from, const char *to)
{
    source.sin_family = target.sin_family = AF_INET;
    assert_true(inet_pton(AF_INET, from, &source.sin_addr));
    assert_true(inet_pton(AF_INET, to, &target.sin_addr));
}

const char *web_choose_port(void)
{
    web_route("127.0.0.1", "127.0.0.1");
    uint16_t number = port_reserve();
    assert_int_not_equal(number, 0);
    target.sin_port = htons(number);
    snprintf(port, sizeof port, "%d", number);
    return port;
}

const char *web_port(void)
{
    return port;
}

pid_t web_start(const char *project, const char *const *arguments)
{
    clips_make(project);
    const char *words[24] = {scratch_text("foley.yaml", project),
                             "--device=null",
                             "--rate=8000",
                             "--block=32",
                             "--http",
                             web_choose_port()};
    for (size_t i = 0; arguments && arguments[i]; i++)
        words[6 + i] = arguments[i];
    return daemon_start(words);
}

void web_stop(pid_t daemon)
{
    assert_int_equal(run_foleyctl(WORDS("/quit")), 0);
    assert_int_equal(process_wait(daemon, PATIENCE), 0);
}

int web_connect(void)
{
    int stream = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct timeval timeout = {.tv_sec = (time_t)PATIENCE};
    setsockopt(stream, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(stream, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(stream, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    /* The kernel would otherwise let the buffer grow to hold what a test means to leave unread. */
    setsockopt(stream, SOL_SOCKET, SO_RCVBUF, &(int){1 << 17}, sizeof(int));
    assert_int_equal(bind(stream, (struct sockaddr *)&source, sizeof source), 0);
    if (connect(stream, (struct sockaddr *)&target, sizeof target) == 0)
        return stream;
    close(stream);
    return -1;
}

/* If the daemon has hung up, the next read tells. */
static void web_write(int socket, const void *bytes, size_t size)
{
    send(socket, bytes, size, MSG_NOSIGNAL);
}

/* Returns false once the socket is closed. */
static bool read_exactly(int socket, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t more = recv(socket, (char *)bytes + done, size - done, 0);
        if (more < 0 && errno == EAGAIN)
            fail_msg("the daemon neither answers nor hangs up");
        if (more <= 0)
            return false;
        done += (size_t)more;
    }
    return true;
}

int web_send_request(const char *line, const char *headers)
{
    int socket = web_connect();
    assert_true(socket >= 0);
    const char *host = strstr(headers, "Host:") ? "" : textf("Host: localhost:%s\r\n", port);
    const char *parts[] = {line, " HTTP/1.1\r\n", host, headers, "\r\n"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        web_write(socket, parts[i], strlen(parts[i]));
    return socket;
}

static struct response read_head(int socket)
{
    static char head[2048];
    memset(head, 0, sizeof head);
    for (size_t at = 0; at + 1 < sizeof head && !strstr(head, "\r\n\r\n"); at++) {
        if (!read_exactly(socket, head + at, 1))
            break;
    }
    return (struct response){(int)strtol(head + strlen("HTTP/1.1"), NULL, 10), head, ""};
}

struct response web_read_response(int socket)
{
    static char body[32 << 20];
    struct response response = read_head(socket);
    const char *length = strcasestr(response.head, "Content-Length:");
    size_t size = length ? strtoul(strchr(length, ':') + 1, NULL, 10) : 0;
    assert_true(size < sizeof body);
    body[read_exactly(socket, body, size) ? size : 0] = '\0';
    response.body = body;
    close(socket);
    return response;
}

struct response web_request(const char *line, const char *headers)
{
    return web_read_response(web_send_request(line, headers));
}

struct response web_get(const char *path)
{
    return web_request(textf("GET %s", path), "");
}

json_t *web_json(const char *path)
{
    static json_t *json;
    struct response response = web_get(path);
    assert_int_equal(response.status, 200);
    json_decref(json);
    json = json_loads(response.body, 0, NULL);
    assert_non_null(json);
    return json;
}

int ws_open(void)
{
    int socket = web_send_request("GET /", UPGRADE);
    assert_int_equal(read_head(socket).status, 101);
    return socket;
}

/* The frame's mask is all zeroes. */
void ws_send_frame(int socket, int kind, const void *bytes, size_t size)
{
    size_t digits = size < 126 ? 0 : size <= UINT16_MAX ? 2 : 8;
    uint8_t head[14] = {kind, 0x80 | (digits == 0 ? size : digits == 2 ? 126 : 127)};
    for (size_t i = 0; i < digits; i++)
        head[1 + digits - i] = (uint8_t)(size >> 8 * i);
    web_write(socket, head, 6 + digits);
    web_write(socket, bytes, size);
}

void ws_send_text(int socket, const char *text)
{
    ws_send_frame(socket, WS_FINAL | WS_TEXT, text, strlen(text));
}

void ws_send(int socket, const struct osc_message *message)
{
    size_t size = osc_encode(message, NULL, 0);
    void *bytes = malloc(size);
    ws_send_frame(socket, WS_FINAL | WS_BINARY, bytes, osc_encode(message, bytes, size));
    free(bytes);
}

void ws_say(int socket, const char *const *words)
{
    struct osc_argument arguments[16];
    uint32_t count = 0;
    for (; words[count + 1]; count++)
        arguments[count] = script_argument(words[count + 1]);
    ws_send(socket, &(struct osc_message){words[0], arguments, count});
}

static void print(void *file, const struct osc_message *message, uint64_t time, const void *bytes,
                  size_t size)
{
    (void)time, (void)bytes, (void)size;
    script_print(file, message);
}

const char *ws_next(int socket)
{
    static char payload[UINT16_MAX + 1], line[4096];
    uint8_t head[4] = {0};
    if (!read_exactly(socket, head, 2) || (head[1] == 126 && !read_exactly(socket, head + 2, 2)))
        return "";
    size_t size = head[1] == 126 ? (size_t)head[2] << 8 | head[3] : head[1];
    if (!read_exactly(socket, payload, size))
        return "";
    payload[size] = '\0';
    if (head[0] != (WS_FINAL | WS_BINARY))
        return payload;
    FILE *file = fmemopen(line, sizeof line, "w");
    assert_int_equal(osc_read(payload, size, print, file).verdict, OSC_SOUND);
    fclose(file);
    line[strcspn(line, "\n")] = '\0';
    return line;
}

const char *ws_settle(int socket)
{
    static struct text_buffer all;
    all.text[all.length = 0] = '\0';
    ws_say(socket, WORDS("/sync", "7"));
    for (const char *next; strcmp(next = ws_next(socket), "/synced 7") != 0;) {
        assert_true(next[0]);
        buffer_printf(&all, "%s|", next);
    }
    return all.text;
}
