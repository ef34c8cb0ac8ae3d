# Built with the tests, so that it cannot rot, but linked only by scripts/fuzz.
check_LIBRARIES += libfuzz.a
libfuzz_a_SOURCES = \
	tests/fuzz/audio.c \
	tests/fuzz/framing.c \
	tests/fuzz/fuzz.h \
	tests/fuzz/main.c \
	tests/fuzz/mutant.c \
	tests/fuzz/packets.c \
	tests/fuzz/patterns.c \
	tests/fuzz/profiles.c \
	tests/fuzz/projects.c \
	tests/fuzz/saves.c \
	tests/fuzz/scripts.c \
	tests/fuzz/session.c tests/fuzz/session.h \
	tests/fuzz/short_run.c tests/fuzz/short_run.h

EXTRA_PROGRAMS += fuzzer
fuzzer_SOURCES =
fuzzer_LDFLAGS = -fsanitize=fuzzer
fuzzer_LDADD = libfuzz.a libdecoding.a $(HARNESS_LIBS)
CLEANFILES += fuzzer$(EXEEXT)
EXTRA_DIST += scripts/fuzz tests/fuzz/unguided.txt
