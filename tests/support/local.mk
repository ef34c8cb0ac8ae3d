check_LIBRARIES += libsupport.a
libsupport_a_SOURCES = \
	tests/support/bus.c tests/support/bus.h \
	tests/support/logged.c tests/support/logged.h \
	tests/support/measure.c tests/support/measure.h \
	tests/support/pipewire.c tests/support/pipewire.h \
	tests/support/process.c tests/support/process.h \
	tests/support/scratch.c tests/support/scratch.h \
	tests/support/sound_server.c tests/support/sound_server.h \
	tests/support/test.h

EXTRA_DIST += tests/support/tsan.supp

# For tests that run the whole of foleyd in their own process.
check_LIBRARIES += libstudio.a
libstudio_a_SOURCES = \
	tests/support/audit.c tests/support/audit.h \
	tests/support/building.c tests/support/building.h \
	tests/support/clips.c tests/support/clips.h \
	tests/support/cues.c tests/support/cues.h \
	tests/support/desk.c tests/support/desk.h \
	tests/support/examples.c tests/support/examples.h \
	tests/support/studio.c tests/support/studio.h \
	tests/support/take.c tests/support/take_sound.c tests/support/take.h \
	tests/support/words.c tests/support/words.h
STUDIO_LIBS = libstudio.a $(FOLEYD_LIBS) $(TEST_LIBS)
