EXTRA_DIST += scripts/bench scripts/bundle scripts/common.sh scripts/lint scripts/run scripts/test \
	scripts/system-calls scripts/test-arm64
DISTCLEANFILES = configure.arguments

# The benchmark is built with the tests, so that it keeps compiling. Only scripts/bench runs it.
EXTRA_PROGRAMS = benchmark benchmark-openal
benchmark_SOURCES = \
	scripts/benchmark/bundles.c \
	scripts/benchmark/buses.c \
	scripts/benchmark/child.c \
	scripts/benchmark/convolution.c \
	scripts/benchmark/folder.c scripts/benchmark/folder.h \
	scripts/benchmark/head_accuracy.c \
	scripts/benchmark/headphones.c \
	scripts/benchmark/large_projects.c \
	scripts/benchmark/latency.c \
	scripts/benchmark/main.c \
	scripts/benchmark/memory.c \
	scripts/benchmark/messages.c \
	scripts/benchmark/modulation.c \
	scripts/benchmark/packet.c scripts/benchmark/packet.h \
	scripts/benchmark/peers.c \
	scripts/benchmark/program.c scripts/benchmark/program.h \
	scripts/benchmark/remote.c scripts/benchmark/remote.h \
	scripts/benchmark/rig.c scripts/benchmark/rig.h \
	scripts/benchmark/rooms.c \
	scripts/benchmark/scenes.c scripts/benchmark/scenes.h \
	scripts/benchmark/scsynth.c scripts/benchmark/scsynth.h \
	scripts/benchmark/spikes.c \
	scripts/benchmark/stopwatch.c scripts/benchmark/stopwatch.h \
	scripts/benchmark/workload.c scripts/benchmark/workload.h \
	tests/support/measure.c tests/support/measure.h \
	tests/support/ports.c tests/support/ports.h
benchmark_LDADD = $(FOLEYD_LIBS) $(SYSTEM_LIBS)
check_DATA = benchmark$(EXEEXT)
CLEANFILES += benchmark$(EXEEXT) benchmark-openal$(EXEEXT)

# Only scripts/bench builds benchmark-openal, since that script installs OpenAL.
benchmark_openal_SOURCES = scripts/benchmark/openal.c scripts/benchmark/folder.c \
	scripts/benchmark/workload.c
benchmark_openal_LDADD = -lopenal $(SYSTEM_LIBS)
EXTRA_DIST += scripts/soak tests/soak/clients.py tests/soak/soak.py tests/soak/foley.yaml \
	tests/soak/caves.yaml tests/soak/forest.yaml tests/soak/leased.yaml
