#include "os/net/tcp_socket.h"

#include <errno.h>
#include <stdbool.h>
#include <sys/socket.h>

static bool may_try_again(void)
{
    return errno == EAGAIN || errno == EINTR;
}

int64_t tcp_socket_receive(int socket, void *bytes, size_t size)
{
    ssize_t count = recv(socket, bytes, size, MSG_DONTWAIT);
    if (count < 0)
        return may_try_again() ? 0 : -1;
    return count > 0 ? count : -1;
}

int64_t tcp_socket_send(int socket, const void *bytes, size_t size)
{
    ssize_t count = send(socket, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL);
    return count < 0 && may_try_again() ? 0 : count;
}

int tcp_socket_send_all(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return errno == EAGAIN ? ETIMEDOUT : ECONNRESET;
    }
    return 0;
}

void tcp_socket_end_sending(int socket)
{
    shutdown(socket, SHUT_WR);
}

void tcp_socket_shut_down(int socket)
{
    shutdown(socket, SHUT_RDWR);
}
