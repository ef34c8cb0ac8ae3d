#include "os/net/udp_client.h"

#include <errno.h>
#include <stdalign.h>
#include <string.h>

#include "os/net/socket.h"

enum { MOST_BUFFER_BYTES = 16 << 20 };

/* A listing comes in one burst. Some systems cap a request that is too large; others refuse it. */
static void prepare_for_bursts(int socket)
{
    int size = MOST_BUFFER_BYTES;
    while (size > 0 && setsockopt(socket, SOL_SOCKET, SO_RCVBUF, &size, sizeof size) != 0)
        size /= 2;
#ifdef SO_RXQ_OVFL
    setsockopt(socket, SOL_SOCKET, SO_RXQ_OVFL, &(int){1}, sizeof(int));
#endif
}

int udp_client_connect(const struct ip_address *peer)
{
    int made = socket_connect(SOCK_DGRAM, peer, 0);
    if (made >= 0)
        prepare_for_bursts(made);
    return made;
}

int udp_client_send(int socket, const void *bytes, size_t size)
{
    return send(socket, bytes, size, 0) < 0 ? errno : 0;
}

int udp_client_receive(int socket, void *bytes, size_t size, uint32_t *dropped)
{
    alignas(struct cmsghdr) char ancillary[CMSG_SPACE(sizeof *dropped)];
    struct msghdr header = {
        .msg_iov = &(struct iovec){.iov_base = bytes, .iov_len = size},
        .msg_iovlen = 1,
        .msg_control = ancillary,
        .msg_controllen = sizeof ancillary,
    };
    int received = (int)recvmsg(socket, &header, 0);
#ifdef SO_RXQ_OVFL
    const struct cmsghdr *item = received < 0 ? NULL : CMSG_FIRSTHDR(&header);
    if (item && item->cmsg_level == SOL_SOCKET && item->cmsg_type == SO_RXQ_OVFL)
        memcpy(dropped, CMSG_DATA(item), sizeof *dropped);
#endif
    return received;
}
