check_LIBRARIES += libsupport.a
libsupport_a_SOURCES = \
	tests/support/private_dbus.c tests/support/private_dbus.h \
	tests/support/logged.c tests/support/logged.h \
	tests/support/measure.c tests/support/measure.h \
	tests/support/pipewire.c tests/support/pipewire.h \
	tests/support/ports.c tests/support/ports.h \
	tests/support/process.c tests/support/process.h \
	tests/support/scratch.c tests/support/scratch.h \
	tests/support/sound_server.c tests/support/sound_server.h \
	tests/support/test.h

EXTRA_DIST += tests/support/tsan.supp

# For tests that run the whole of foleyd in their own process.
check_LIBRARIES += libharness.a
libharness_a_SOURCES = \
	tests/support/engine_checks.c tests/support/engine_checks.h \
	tests/support/random_building.c tests/support/random_building.h \
	tests/support/captures.c tests/support/captures.h \
	tests/support/clips.c tests/support/clips.h \
	tests/support/parts.c tests/support/parts.h \
	tests/support/playback.c tests/support/playback.h \
	tests/support/harness.c tests/support/harness.h \
	tests/support/examples.c tests/support/examples.h \
	tests/support/run_script.c tests/support/run_script.h \
	tests/support/save_checks.c tests/support/save_checks.h \
	tests/support/run_result.c tests/support/run_result_sound.c tests/support/run_result.h \
	tests/support/text_buffer.c tests/support/text_buffer.h
HARNESS_LIBS = libharness.a $(FOLEYD_LIBS) $(TEST_LIBS)
