EXTRA_DIST += scripts/bench scripts/common.sh scripts/lint scripts/run scripts/test
DISTCLEANFILES = configure.arguments

# Built with the tests, so that it cannot rot, but run only by scripts/bench.
EXTRA_PROGRAMS = benchmark
benchmark_SOURCES = \
	scripts/benchmark/buses.c \
	scripts/benchmark/main.c \
	scripts/benchmark/modulation.c \
	scripts/benchmark/rig.c scripts/benchmark/rig.h \
	scripts/benchmark/rooms.c \
	scripts/benchmark/scenes.c scripts/benchmark/scenes.h
benchmark_LDADD = $(FOLEYD_LIBS) $(SYSTEM_LIBS)
check_DATA = benchmark$(EXEEXT)
CLEANFILES += benchmark$(EXEEXT)
