check_PROGRAMS += tests/engine/test_clips
tests_engine_test_clips_LDADD = $(STUDIO_LIBS)
