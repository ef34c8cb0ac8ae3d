check_LIBRARIES += libstreaming.a
libstreaming_a_SOURCES = tests/assets/streaming.c tests/assets/streaming.h
ASSETS_TEST_LIBS = libstreaming.a $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/assets/test_audio
tests_assets_test_audio_LDADD = $(ASSETS_TEST_LIBS)

check_PROGRAMS += tests/assets/test_cache
tests_assets_test_cache_LDADD = $(ASSETS_TEST_LIBS)

check_PROGRAMS += tests/assets/test_streamer
tests_assets_test_streamer_LDADD = $(ASSETS_TEST_LIBS)

check_PROGRAMS += tests/assets/test_streams
tests_assets_test_streams_LDADD = $(ASSETS_TEST_LIBS)
