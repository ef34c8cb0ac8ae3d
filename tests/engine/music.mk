# These programs test containers, selectors, music and streams.

check_PROGRAMS += tests/engine/test_containers
tests_engine_test_containers_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_blends
tests_engine_test_blends_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_selectors
tests_engine_test_selectors_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_actions
tests_engine_test_actions_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_timelines
tests_engine_test_timelines_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_tempo
tests_engine_test_tempo_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_streams
tests_engine_test_streams_LDADD = $(HARNESS_LIBS)
