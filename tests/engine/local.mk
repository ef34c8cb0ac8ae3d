check_PROGRAMS += tests/engine/test_clips
tests_engine_test_clips_LDADD = $(STUDIO_LIBS)

check_PROGRAMS += tests/engine/test_loops
tests_engine_test_loops_LDADD = $(STUDIO_LIBS)

check_PROGRAMS += tests/engine/test_choices
tests_engine_test_choices_LDADD = $(STUDIO_LIBS)

check_PROGRAMS += tests/engine/test_plays
tests_engine_test_plays_LDADD = $(STUDIO_LIBS)

check_PROGRAMS += tests/engine/test_buses
tests_engine_test_buses_LDADD = $(STUDIO_LIBS)

check_PROGRAMS += tests/engine/test_modulation
tests_engine_test_modulation_LDADD = $(STUDIO_LIBS)

check_PROGRAMS += tests/engine/test_voice_cap
tests_engine_test_voice_cap_LDADD = $(STUDIO_LIBS)

check_PROGRAMS += tests/engine/test_parameters
tests_engine_test_parameters_LDADD = $(STUDIO_LIBS)

check_PROGRAMS += tests/engine/test_space
tests_engine_test_space_LDADD = $(STUDIO_LIBS)

check_PROGRAMS += tests/engine/test_smoothing
tests_engine_test_smoothing_LDADD = $(STUDIO_LIBS)
