check_PROGRAMS += tests/assets/test_streamer
tests_assets_test_streamer_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/assets/test_sofa
tests_assets_test_sofa_LDADD = libassets.a libos.a libbase.a $(TEST_LIBS)
