#include "os/net/udp_socket.h"

#include <netinet/in.h>
#include <string.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/sock_diag.h>
#endif

#include "os/net/socket.h"

enum { KERNEL_BYTES = 8 << 20 };

/* An IPv6 socket that is handed an IPv4 packet gives the packet information of both families. */
union ancillary_data {
    struct cmsghdr alignment;
    char bytes[CMSG_SPACE(sizeof(struct in_pktinfo)) + CMSG_SPACE(sizeof(struct in6_pktinfo))];
};

struct ip_address udp_socket_prepare(int socket)
{
    /* The kernel gives as much of this as it allows. */
    socket_set_option(socket, SOL_SOCKET, SO_RCVBUF, KERNEL_BYTES);
    socket_set_option(socket, SOL_SOCKET, SO_SNDBUF, KERNEL_BYTES);
    struct ip_address address = socket_own_address(socket);
    if (ip_is_wildcard(&address)) {
        socket_set_option(socket, IPPROTO_IP, IP_PKTINFO, 1);
        socket_set_option(socket, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
    }
    return address;
}

static struct ip_address destination(struct msghdr *header)
{
    struct ip_address to = {0};
    for (struct cmsghdr *item = CMSG_FIRSTHDR(header); item; item = CMSG_NXTHDR(header, item)) {
        if (item->cmsg_level == IPPROTO_IP && item->cmsg_type == IP_PKTINFO) {
            struct in_pktinfo info;
            memcpy(&info, CMSG_DATA(item), sizeof info);
            to = (struct ip_address){.host = {[10] = 255, 255}};
            memcpy(to.host + IP_V4_OFFSET, &info.ipi_spec_dst, sizeof info.ipi_spec_dst);
            return to;
        }
        if (item->cmsg_level == IPPROTO_IPV6 && item->cmsg_type == IPV6_PKTINFO) {
            struct in6_pktinfo info;
            memcpy(&info, CMSG_DATA(item), sizeof info);
            if (!IN6_IS_ADDR_MULTICAST(&info.ipi6_addr))
                memcpy(to.host, &info.ipi6_addr, sizeof to.host);
        }
    }
    return to;
}

int udp_socket_receive(int socket, void *bytes, size_t size, struct ip_address *from,
                       struct ip_address *to)
{
    struct sockaddr_storage sender;
    union ancillary_data ancillary;
    struct msghdr header = {.msg_name = &sender,
                            .msg_namelen = sizeof sender,
                            .msg_iov = &(struct iovec){bytes, size},
                            .msg_iovlen = 1,
                            .msg_control = &ancillary,
                            .msg_controllen = sizeof ancillary};
    int received = (int)recvmsg(socket, &header, MSG_DONTWAIT);
    if (received >= 0) {
        *from = ip_from_socket_address((struct sockaddr *)&sender);
        *to = destination(&header);
    }
    return received;
}

static void add_ancillary(struct msghdr *header, int level, int type, const void *info, size_t size)
{
    struct cmsghdr *item = header->msg_control;
    *item = (struct cmsghdr){.cmsg_len = CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    memcpy(CMSG_DATA(item), info, size);
    header->msg_controllen = CMSG_SPACE(size);
}

bool udp_socket_send(int socket, const void *bytes, size_t size, const struct ip_address *from,
                     const struct ip_address *to)
{
    struct socket_address receiver = ip_to_socket_address(to);
    union ancillary_data ancillary = {.bytes = {0}};
    struct msghdr header = {.msg_name = &receiver.storage,
                            .msg_namelen = receiver.size,
                            .msg_iov = &(struct iovec){(void *)bytes, size},
                            .msg_iovlen = 1,
                            .msg_control = &ancillary};
    if (ip_is_v4(from)) {
        struct in_pktinfo info = {0};
        memcpy(&info.ipi_spec_dst, from->host + IP_V4_OFFSET, sizeof info.ipi_spec_dst);
        add_ancillary(&header, IPPROTO_IP, IP_PKTINFO, &info, sizeof info);
    } else if (!ip_is_wildcard(from)) {
        struct in6_pktinfo info = {0};
        memcpy(&info.ipi6_addr, from->host, sizeof info.ipi6_addr);
        add_ancillary(&header, IPPROTO_IPV6, IPV6_PKTINFO, &info, sizeof info);
    }
    return sendmsg(socket, &header, MSG_DONTWAIT) >= 0;
}

struct ip_address udp_socket_local_address_for(const struct ip_address *to)
{
    int probe = socket_connect(SOCK_DGRAM, to, 0);
    if (probe < 0)
        return (struct ip_address){0};
    struct ip_address local = socket_own_address(probe);
    close(probe);
    return local;
}

uint32_t udp_socket_drops(int socket)
{
#ifdef SO_MEMINFO
    uint32_t counts[SK_MEMINFO_VARS] = {0};
    getsockopt(socket, SOL_SOCKET, SO_MEMINFO, counts, &(socklen_t){sizeof counts});
    return counts[SK_MEMINFO_DROPS];
#else
    (void)socket;
    return 0;
#endif
}
