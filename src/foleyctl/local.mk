bin_PROGRAMS += foleyctl
foleyctl_SOURCES = \
	src/foleyctl/ask.c src/foleyctl/ask.h \
	src/foleyctl/connection.c src/foleyctl/connection.h \
	src/foleyctl/main.c
foleyctl_LDADD = libosc.a libbase.a $(SYSTEM_LIBS)
