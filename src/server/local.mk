noinst_LIBRARIES += libserver.a
libserver_a_SOURCES = \
	src/server/datagram.c src/server/datagram.h \
	src/server/ending.c src/server/ending.h \
	src/server/hosts.c src/server/hosts.h \
	src/server/inspection.c src/server/inspection.h \
	src/server/pacer.c src/server/pacer.h \
	src/server/server.c src/server/server.h \
	src/server/supervisor.c src/server/supervisor.h \
	src/server/udp.c src/server/udp.h \
	src/server/watcher.c src/server/watcher.h \
	src/server/workers.c src/server/workers.h
