check_PROGRAMS += tests/assets/test_streamer
tests_assets_test_streamer_LDADD = $(HARNESS_LIBS)
