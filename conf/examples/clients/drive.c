/* Drives a car past the listener in foleyd's demo, then posts a line and prints its subtitle.
 *
 *     cc drive.c -o drive
 *     ./drive [PORT]            uses a daemon that is running
 *     ./drive foleyd --child    starts one of its own, as a released game does
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library reads it */

#include <arpa/inet.h>
#include <ctype.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

struct packet {
    char bytes[1400]; /* no reply is longer */
    size_t size;
};

/* OSC pads everything with zeroes to a multiple of four bytes. */
static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

static void put(struct packet *packet, const void *bytes, size_t size)
{
    if (packet->size + size > sizeof packet->bytes)
        abort();
    memcpy(packet->bytes + packet->size, bytes, size);
    packet->size += padded(size);
}

/* `types` is a comma, and then an f for each double and an s for each string. */
static void osc_send(int osc, const char *address, const char *types, ...)
{
    struct packet packet = {0};
    put(&packet, address, strlen(address) + 1);
    put(&packet, types, strlen(types) + 1);
    va_list arguments;
    va_start(arguments, types);
    for (const char *type = types + 1; *type; type++) {
        if (*type == 's') {
            const char *text = va_arg(arguments, const char *);
            put(&packet, text, strlen(text) + 1);
        } else {
            union {
                float number;
                uint32_t bits;
            } word = {(float)va_arg(arguments, double)};
            put(&packet, &(uint32_t){htonl(word.bits)}, 4);
        }
    }
    va_end(arguments);
    send(osc, packet.bytes, packet.size, 0);
}

static const char *after(const char *text)
{
    return text + padded(strlen(text) + 1);
}

/* foleyd replies with i, f and s only, and never in bundles. */
static void osc_print(const char *address)
{
    const char *types = after(address), *at = after(types);
    printf("%s", address);
    for (const char *type = types + 1; *type; type++) {
        union {
            uint32_t bits;
            int32_t whole;
            float number;
        } word;
        memcpy(&word, at, 4);
        word.bits = ntohl(word.bits);
        if (*type == 's')
            printf(" %s", at);
        else
            printf(" %.10g", *type == 'f' ? (double)word.number : (double)word.whole);
        at = *type == 's' ? after(at) : at + 4;
    }
    putchar('\n');
}

struct child {
    pid_t process;
    int input; /* foleyd ends when this is closed, which the system does if we crash */
};

/* Returns the child's port, or 0 if it could not start. It says why on standard error. */
static long child_start(struct child *child, char **command)
{
    int input[2], output[2];
    if (pipe(input) != 0 || pipe(output) != 0)
        return 0;
    for (int end = 0; end < 2; end++) { /* no other process may hold the input open */
        fcntl(input[end], F_SETFD, FD_CLOEXEC);
        fcntl(output[end], F_SETFD, FD_CLOEXEC);
    }
    *child = (struct child){fork(), input[1]};
    if (child->process == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        execvp(command[0], command);
        perror(command[0]);
        _exit(EXIT_FAILURE);
    }
    close(input[0]);
    close(output[1]);
    char line[32] = ""; /* "port 40123\n" comes in one piece, once it can play */
    ssize_t size = read(output[0], line, sizeof line - 1);
    close(output[0]);
    return size > 0 ? strtol(line + strlen("port "), NULL, 10) : 0;
}

static void child_stop(const struct child *child)
{
    close(child->input);
    waitpid(child->process, NULL, 0);
}

static int drive(long port)
{
    struct sockaddr_in server = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int osc = socket(AF_INET, SOCK_DGRAM, 0);
    if (osc < 0 || connect(osc, (struct sockaddr *)&server, sizeof server) != 0) {
        perror("cannot reach foleyd");
        return EXIT_FAILURE;
    }
    setsockopt(osc, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 5},
               sizeof(struct timeval));

    osc_send(osc, "/lease", ",f", 5.0); /* if we crash, the engine stops 5 s later */
    osc_send(osc, "/subscribe", ",s", "/on/ended");
    osc_send(osc, "/subscribe", ",s", "/on/subtitle"); /* play, event, text, seconds */
    osc_send(osc, "/emitter/car/position", ",fff", -15.0, 0.0, 3.0);
    osc_send(osc, "/emitter/car/post/engine", ",");
    for (int x = -15; x <= 15; x++) {
        osc_send(osc, "/emitter/car/position", ",fff", (double)x, 0.0, 3.0);
        osc_send(osc, "/emitter/car/param/rpm", ",f", 4000.0 + 100 * x);
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    }
    osc_send(osc, "/emitter/car/param/rpm", ","); /* with no value, it asks */
    osc_send(osc, "/emitter/car/remove", ",");
    osc_send(osc, "/post/vo/bark/morning", ",");

    struct packet reply = {0};
    int playing = 2; /* the engine and the line */
    while (recv(osc, reply.bytes, sizeof reply.bytes, 0) > 0) {
        osc_print(reply.bytes);
        if (strcmp(reply.bytes, "/on/ended") == 0 && --playing == 0)
            return EXIT_SUCCESS;
    }
    perror("no answer from foleyd");
    return EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    if (argc < 2 || isdigit((unsigned char)argv[1][0]))
        return drive(argc < 2 ? 17770 : strtol(argv[1], NULL, 10));
    struct child child;
    long port = child_start(&child, argv + 1);
    if (port == 0) {
        fputs("foleyd did not start\n", stderr);
        return EXIT_FAILURE;
    }
    int status = drive(port);
    child_stop(&child);
    return status;
}
