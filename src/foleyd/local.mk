noinst_LIBRARIES += libfoleyd.a
libfoleyd_a_SOURCES = \
	src/foleyd/check.c src/foleyd/check.h \
	src/foleyd/child.c src/foleyd/child.h \
	src/foleyd/core.c src/foleyd/core.h \
	src/foleyd/daemon.c src/foleyd/daemon.h \
	src/foleyd/files/capture_file.c src/foleyd/files/capture_file.h \
	src/foleyd/files/overwrite.c src/foleyd/files/overwrite.h \
	src/foleyd/files/recording_file.c src/foleyd/files/recording_file.h \
	src/foleyd/files/recordings.c src/foleyd/files/recordings.h \
	src/foleyd/files/shell_word.c src/foleyd/files/shell_word.h \
	src/foleyd/files/result_file.c src/foleyd/files/result_file.h \
	src/foleyd/layout/layout.c src/foleyd/layout/layout.h \
	src/foleyd/layout/section.c src/foleyd/layout/section.h \
	src/foleyd/layout/strips.c \
	src/foleyd/layout/tiles.c \
	src/foleyd/layout/tosc.c src/foleyd/layout/tosc.h \
	src/foleyd/layout/widgets.c src/foleyd/layout/widgets.h \
	src/foleyd/options/configuration.c src/foleyd/options/configuration.h \
	src/foleyd/options/option_table.c src/foleyd/options/option_table.h \
	src/foleyd/options/options.c src/foleyd/options/options.h \
	src/foleyd/progress.c src/foleyd/progress.h \
	src/foleyd/project.c src/foleyd/project.h \
	src/foleyd/render.c src/foleyd/render.h \
	src/foleyd/render_command.c src/foleyd/render_command.h \
	src/foleyd/startup_message.c src/foleyd/startup_message.h

# Each archive before those that it uses.
FOLEYD_LIBS = libfoleyd.a libserver.a liboutput.a libcontrol.a libengine.a libmix.a \
	liblink.a libload.a libacoustics.a libmodel.a libassets.a libosc.a $(DSP_LIBS) libos.a libbase.a

bin_PROGRAMS += foleyd
foleyd_SOURCES = src/foleyd/main.c
foleyd_LDADD = $(FOLEYD_LIBS) $(SYSTEM_LIBS)

# The schema is printed by the program itself. A cross build names one that runs on the build
# machine, as in `make FOLEYD_FOR_BUILD=../native/foleyd`, or puts an emulator before its own.
FOLEYD_FOR_BUILD = ./foleyd$(EXEEXT)
schemadir = $(pkgdatadir)
schema_DATA = foley.schema.json
CLEANFILES += foley.schema.json

foley.schema.json: foleyd$(EXEEXT)
	$(AM_V_GEN)$(FOLEYD_FOR_BUILD) schema >$@ || { rm -f $@; exit 1; }
