#include "os/net/tcp_socket.h"

#include <sys/socket.h>

void tcp_socket_shut_down(int socket)
{
    shutdown(socket, SHUT_RDWR);
}
