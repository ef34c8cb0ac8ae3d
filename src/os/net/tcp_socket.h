/* What libuv cannot do to a TCP socket that another library owns. */
#pragma once

/* Ends both directions at once, without waiting for the peer. The descriptor stays open. */
void tcp_socket_shut_down(int socket);
