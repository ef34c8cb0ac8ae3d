check_LIBRARIES += libsupport.a
libsupport_a_SOURCES = \
	tests/support/measure.c tests/support/measure.h \
	tests/support/process.c tests/support/process.h \
	tests/support/scratch.c tests/support/scratch.h \
	tests/support/sound_server.c tests/support/sound_server.h \
	tests/support/test.h

EXTRA_DIST += tests/support/tsan.supp
