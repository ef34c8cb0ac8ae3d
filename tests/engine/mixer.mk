# These programs test modulation, sends and effects.

check_PROGRAMS += tests/engine/test_controls
tests_engine_test_controls_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_mixes
tests_engine_test_mixes_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_patches
tests_engine_test_patches_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_destinations
tests_engine_test_destinations_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_sends
tests_engine_test_sends_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_effect_chains
tests_engine_test_effect_chains_LDADD = $(HARNESS_LIBS)
