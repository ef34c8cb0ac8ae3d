check_PROGRAMS += tests/assets/test_streamer
tests_assets_test_streamer_LDADD = libassets.a liblink.a $(LOAD_TEST_LIBS) $(TEST_LIBS)
