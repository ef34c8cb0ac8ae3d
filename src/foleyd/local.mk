noinst_LIBRARIES += libfoleyd.a
libfoleyd_a_SOURCES = \
	src/foleyd/configuration.c src/foleyd/configuration.h \
	src/foleyd/core.c src/foleyd/core.h \
	src/foleyd/daemon.c src/foleyd/daemon.h \
	src/foleyd/files/capture_file.c src/foleyd/files/capture_file.h \
	src/foleyd/files/overwrite.c src/foleyd/files/overwrite.h \
	src/foleyd/files/result_file.c src/foleyd/files/result_file.h \
	src/foleyd/files/take_file.c src/foleyd/files/take_file.h \
	src/foleyd/files/takes.c src/foleyd/files/takes.h \
	src/foleyd/greeting.c src/foleyd/greeting.h \
	src/foleyd/layout/layout.c src/foleyd/layout/layout.h \
	src/foleyd/layout/section.c src/foleyd/layout/section.h \
	src/foleyd/layout/strips.c \
	src/foleyd/layout/tiles.c \
	src/foleyd/layout/tosc.c src/foleyd/layout/tosc.h \
	src/foleyd/layout/widgets.c src/foleyd/layout/widgets.h \
	src/foleyd/option_table.c src/foleyd/option_table.h \
	src/foleyd/options.c src/foleyd/options.h \
	src/foleyd/project.c src/foleyd/project.h \
	src/foleyd/render.c src/foleyd/render.h \
	src/foleyd/render_command.c src/foleyd/render_command.h

# Each archive before those that it uses.
FOLEYD_LIBS = libfoleyd.a libserver.a liboutput.a libcontrol.a libengine.a \
	liblink.a libload.a libacoustics.a libmodel.a libassets.a libosc.a $(DSP_LIBS) libos.a libbase.a

bin_PROGRAMS += foleyd
foleyd_SOURCES = src/foleyd/main.c
foleyd_LDADD = $(FOLEYD_LIBS) $(SYSTEM_LIBS)
