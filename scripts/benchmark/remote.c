#include "remote.h"

#include <netinet/in.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "folder.h"
#include "os/net/socket.h"
#include "osc/framing.h"
#include "osc/packet.h"
#include "osc/script.h"
#include "packet.h"
#include "program.h"
#include "stopwatch.h"
#include "support/ports.h"

enum { PATIENCE_SECONDS = 30 };

void remote_prepare(struct remote *remote)
{
    uint16_t port = port_reserve();
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    *remote = (struct remote){.socket = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)};
    require(port != 0 && connect(remote->socket, (struct sockaddr *)&address, sizeof address) == 0,
            "find a free port");
    snprintf(remote->port, sizeof remote->port, "%u", port);
}

static void keep_numbers(void *context, const struct osc_message *message, uint64_t time,
                         const void *bytes, size_t size)
{
    (void)time, (void)bytes, (void)size;
    struct remote *remote = context;
    for (uint32_t i = 0; i < message->count && i < MOST_NUMBERS; i++)
        remote->numbers[i] = message->arguments[i].number;
}

static void give_up(void *context, const struct osc_message *message, uint64_t time,
                    const void *bytes, size_t size)
{
    (void)context, (void)time, (void)bytes, (void)size;
    script_print(stderr, message);
    could_not("have its messages accepted");
}

static ssize_t receive_packet(const struct remote *remote, char *bytes, size_t capacity)
{
    uint32_t length = 0;
    if (!remote->is_tcp)
        return recv(remote->socket, bytes, capacity, 0);
    if (recv(remote->socket, &length, sizeof length, MSG_WAITALL) != sizeof length)
        return -1;
    return recv(remote->socket, bytes, MIN(ntohl(length), capacity), MSG_WAITALL);
}

/* Returns false if no reply comes in time, or if nothing listens on the port yet. */
static bool receive(struct remote *remote, const char *address)
{
    _Alignas(8) char bytes[8192] = "";
    ssize_t size = 0;
    while (strncmp(bytes, address, strlen(address)) != 0) {
        if (poll(&(struct pollfd){remote->socket, POLLIN, 0}, 1, 1000 * PATIENCE_SECONDS) != 1 ||
            (size = receive_packet(remote, bytes, sizeof bytes - 1)) < 0)
            return false;
        if (strcmp(bytes, "/error") == 0 || strcmp(bytes, "/fail") == 0)
            osc_read(bytes, size, give_up, NULL);
    }
    return osc_read(bytes, size, keep_numbers, remote).verdict == OSC_SOUND;
}

void remote_wait_until_ready(struct remote *remote, const char *question, const char *answer)
{
    double start = wall_seconds();
    for (remote_send(remote, "%s", question); !receive(remote, answer);
         remote_send(remote, "%s", question)) {
        require(wall_seconds() < start + PATIENCE_SECONDS, "reach the server that it started");
        program_expect_running(remote->program);
        sleep_seconds(0.001);
    }
    remote->start_seconds = wall_seconds() - start;
}

void remote_start_foleyd(struct remote *remote, const char *project, const char *recording)
{
    remote_prepare(remote);
    snprintf(remote->tcp_port, sizeof remote->tcp_port, "%u", port_reserve());
    remote->program = program_start((const char *[]){
        program_beside("foleyd"), "--device", "null", "--port", remote->port, "--tcp",
        remote->tcp_port, project, recording ? "--record" : NULL, recording, NULL});
    remote_wait_until_ready(remote, "/sync", "/synced");
}

void remote_switch_to_tcp(struct remote *remote)
{
    struct ip_address address;
    ip_parse("127.0.0.1", &address);
    address.port = (uint16_t)strtol(remote->tcp_port, NULL, 10);
    close(remote->socket);
    remote->socket = socket_connect(SOCK_STREAM, &address, PATIENCE_SECONDS);
    remote->is_tcp = true;
    require(remote->socket >= 0, "connect over TCP");
}

struct packet remote_frame(const struct remote *remote, struct packet packet)
{
    struct packet frame = packet;
    require(packet.size + sizeof(uint32_t) <= sizeof frame.bytes, "fit a message in its frame");
    if (remote->is_tcp)
        frame.size = osc_frame(OSC_FRAMING_LENGTH, packet.bytes, packet.size, frame.bytes);
    return frame;
}

void remote_stop(struct remote *remote)
{
    program_stop(remote->program);
    close(remote->socket);
}

void remote_send(struct remote *remote, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    struct packet packet = remote_frame(remote, packet_of_list(format, values));
    va_end(values);
    send(remote->socket, packet.bytes, packet.size, 0);
}

double remote_await(struct remote *remote, const char *address)
{
    require(receive(remote, address), "get an answer");
    return remote->numbers[0];
}

double remote_ask(struct remote *remote, const char *address)
{
    remote_send(remote, "%s", address);
    return remote_await(remote, address);
}
