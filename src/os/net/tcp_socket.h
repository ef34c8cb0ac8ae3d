/* Reads, writes and ends connected TCP sockets. No call raises SIGPIPE. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Neither of these waits. Each returns the count of bytes, which may be 0, or -1 once the stream
 * has ended or broken in that direction. */
int64_t tcp_socket_receive(int socket, void *bytes, size_t size);
int64_t tcp_socket_send(int socket, const void *bytes, size_t size);

/* Waits until all is sent. Returns 0, ETIMEDOUT if the socket's timeout passes with no progress, or
 * ECONNRESET. */
int tcp_socket_send_all(int socket, const void *bytes, size_t size);

/* Lets the peer read the end of the stream after what has been sent. */
void tcp_socket_end_sending(int socket);

/* Ends both directions at once, without waiting for the peer. The descriptor stays open. */
void tcp_socket_shut_down(int socket);
