bin_PROGRAMS += foleyctl
foleyctl_SOURCES = \
	src/foleyctl/ask.c src/foleyctl/ask.h \
	src/foleyctl/client/connection.c src/foleyctl/client/connection.h \
	src/foleyctl/client/replies.h \
	src/foleyctl/client/stream.c src/foleyctl/client/stream.h \
	src/foleyctl/main.c \
	src/foleyctl/play.c src/foleyctl/play.h \
	src/foleyctl/top/keys.c src/foleyctl/top/keys.h \
	src/foleyctl/top/page.c src/foleyctl/top/page.h \
	src/foleyctl/top/poller.c src/foleyctl/top/poller.h \
	src/foleyctl/top/screen.c src/foleyctl/top/screen.h \
	src/foleyctl/top/summary.c src/foleyctl/top/summary.h \
	src/foleyctl/top/top.c src/foleyctl/top/top.h \
	src/foleyctl/top/view.c src/foleyctl/top/view.h \
	src/foleyctl/top/voice_list.c src/foleyctl/top/voice_list.h \
	src/foleyctl/watch.c src/foleyctl/watch.h
foleyctl_LDADD = libosc.a libos.a libbase.a $(SYSTEM_LIBS)
