#include "server/datagram.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/sock_diag.h>
#endif

enum { KERNEL_BYTES = 8 << 20 };

/* An IPv6 socket that is handed an IPv4 packet gives both kinds. */
union packet_notes {
    struct cmsghdr alignment;
    char bytes[CMSG_SPACE(sizeof(struct in_pktinfo)) + CMSG_SPACE(sizeof(struct in6_pktinfo))];
};

static void set_option(int socket, int level, int name, int value)
{
    setsockopt(socket, level, name, &value, sizeof value);
}

static struct client own_address(int socket)
{
    struct sockaddr_storage address = {0};
    getsockname(socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return client_at((struct sockaddr *)&address);
}

int datagram_bind(const struct sockaddr_storage *address)
{
    int made = socket(address->ss_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (made < 0)
        return -errno;
    if (address->ss_family == AF_INET6)
        set_option(made, IPPROTO_IPV6, IPV6_V6ONLY, 1);
    if (bind(made, (const struct sockaddr *)address, address_size(address)) == 0)
        return made;
    int error = errno;
    close(made);
    return -error;
}

struct client datagram_prepare(int socket)
{
    /* The kernel gives as much of this as it allows. */
    set_option(socket, SOL_SOCKET, SO_RCVBUF, KERNEL_BYTES);
    set_option(socket, SOL_SOCKET, SO_SNDBUF, KERNEL_BYTES);
    struct client address = own_address(socket);
    if (client_is_wildcard(&address)) {
        set_option(socket, IPPROTO_IP, IP_PKTINFO, 1);
        set_option(socket, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
    }
    return address;
}

static struct client destination(struct msghdr *header)
{
    struct client to = {0};
    for (struct cmsghdr *note = CMSG_FIRSTHDR(header); note; note = CMSG_NXTHDR(header, note)) {
        if (note->cmsg_level == IPPROTO_IP && note->cmsg_type == IP_PKTINFO) {
            struct in_pktinfo info;
            memcpy(&info, CMSG_DATA(note), sizeof info);
            struct sockaddr_in four = {.sin_family = AF_INET, .sin_addr = info.ipi_spec_dst};
            return client_at((struct sockaddr *)&four);
        }
        if (note->cmsg_level == IPPROTO_IPV6 && note->cmsg_type == IPV6_PKTINFO) {
            struct in6_pktinfo info;
            memcpy(&info, CMSG_DATA(note), sizeof info);
            if (!IN6_IS_ADDR_MULTICAST(&info.ipi6_addr))
                memcpy(to.host, &info.ipi6_addr, sizeof to.host);
        }
    }
    return to;
}

ssize_t datagram_receive(int socket, void *bytes, size_t size, struct client *from,
                         struct client *to)
{
    struct sockaddr_storage sender;
    union packet_notes notes;
    struct msghdr header = {.msg_name = &sender,
                            .msg_namelen = sizeof sender,
                            .msg_iov = &(struct iovec){bytes, size},
                            .msg_iovlen = 1,
                            .msg_control = &notes,
                            .msg_controllen = sizeof notes};
    ssize_t received = recvmsg(socket, &header, MSG_DONTWAIT);
    if (received >= 0) {
        *from = client_at((struct sockaddr *)&sender);
        *to = destination(&header);
    }
    return received;
}

static void add_note(struct msghdr *header, int level, int type, const void *info, size_t size)
{
    struct cmsghdr *note = header->msg_control;
    *note = (struct cmsghdr){.cmsg_len = CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    memcpy(CMSG_DATA(note), info, size);
    header->msg_controllen = CMSG_SPACE(size);
}

bool datagram_send(int socket, const void *bytes, size_t size, const struct client *from,
                   const struct client *to)
{
    struct sockaddr_storage receiver = client_address(to), source = client_address(from);
    union packet_notes notes = {.bytes = {0}};
    struct msghdr header = {.msg_name = &receiver,
                            .msg_namelen = address_size(&receiver),
                            .msg_iov = &(struct iovec){(void *)bytes, size},
                            .msg_iovlen = 1,
                            .msg_control = &notes};
    if (client_is_ipv4(from)) {
        struct in_pktinfo info = {.ipi_spec_dst = ((struct sockaddr_in *)&source)->sin_addr};
        add_note(&header, IPPROTO_IP, IP_PKTINFO, &info, sizeof info);
    } else if (!client_is_wildcard(from)) {
        struct in6_pktinfo info = {.ipi6_addr = ((struct sockaddr_in6 *)&source)->sin6_addr};
        add_note(&header, IPPROTO_IPV6, IPV6_PKTINFO, &info, sizeof info);
    }
    return sendmsg(socket, &header, MSG_DONTWAIT) >= 0;
}

struct client datagram_source(const struct client *to)
{
    struct sockaddr_storage address = client_address(to);
    struct client source = {0};
    int probe = socket(address.ss_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (probe < 0)
        return source;
    if (connect(probe, (struct sockaddr *)&address, address_size(&address)) == 0)
        source = own_address(probe);
    close(probe);
    return source;
}

uint32_t datagram_drops(int socket)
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
