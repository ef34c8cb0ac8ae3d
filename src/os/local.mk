noinst_LIBRARIES += libos.a
libos_a_SOURCES = \
	src/os/descriptor.c src/os/descriptor.h \
	src/os/files.c src/os/files.h \
	src/os/folder.c src/os/folder.h \
	src/os/locale.c src/os/locale.h \
	src/os/log.c src/os/log.h \
	src/os/memory.c src/os/memory.h \
	src/os/replacement.c src/os/replacement.h \
	src/os/resources.c src/os/resources.h \
	src/os/shared_library.c src/os/shared_library.h \
	src/os/stdio_streams.c src/os/stdio_streams.h
