bin_PROGRAMS += foleyctl
foleyctl_SOURCES = \
	src/foleyctl/ask.c src/foleyctl/ask.h \
	src/foleyctl/connection.c src/foleyctl/connection.h \
	src/foleyctl/main.c \
	src/foleyctl/play.c src/foleyctl/play.h \
	src/foleyctl/replies.h \
	src/foleyctl/signals.c src/foleyctl/signals.h \
	src/foleyctl/top/keys.c src/foleyctl/top/keys.h \
	src/foleyctl/top/page.c src/foleyctl/top/page.h \
	src/foleyctl/top/roll.c src/foleyctl/top/roll.h \
	src/foleyctl/top/summary.c src/foleyctl/top/summary.h \
	src/foleyctl/top/survey.c src/foleyctl/top/survey.h \
	src/foleyctl/top/terminal.c src/foleyctl/top/terminal.h \
	src/foleyctl/top/top.c src/foleyctl/top/top.h \
	src/foleyctl/top/view.c src/foleyctl/top/view.h \
	src/foleyctl/watch.c src/foleyctl/watch.h
foleyctl_LDADD = libosc.a libos.a libbase.a $(SYSTEM_LIBS)
