noinst_LIBRARIES += libserver.a
libserver_a_SOURCES = \
	src/server/net/bound_port.c src/server/net/bound_port.h \
	src/server/net/byte_queue.c src/server/net/byte_queue.h \
	src/server/net/hosts.c src/server/net/hosts.h \
	src/server/net/tcp_listener.c src/server/net/tcp_listener.h \
	src/server/net/transport.h \
	src/server/runtime/systemd.c src/server/runtime/systemd.h \
	src/server/runtime/workers.c src/server/runtime/workers.h \
	src/server/server.c src/server/server.h \
	src/server/tcp/connection.c src/server/tcp/connection.h \
	src/server/tcp/outbox.c src/server/tcp/outbox.h \
	src/server/tcp/tcp.c src/server/tcp/tcp.h \
	src/server/udp/throttle.c src/server/udp/throttle.h \
	src/server/udp/udp.c src/server/udp/udp.h \
	src/server/watch/scan.c src/server/watch/scan.h \
	src/server/watch/watcher.c src/server/watch/watcher.h
