# These tests need no project, so they link nothing above the mixer.
MIX_FIXTURE = tests/mix/mix_fixture.c tests/mix/mix_fixture.h
MIX_TEST_LIBS = libmix.a libassets.a $(DSP_LIBS) libos.a libbase.a $(TEST_LIBS)

check_PROGRAMS += tests/mix/test_voices
tests_mix_test_voices_SOURCES = tests/mix/test_voices.c $(MIX_FIXTURE)
tests_mix_test_voices_LDADD = $(MIX_TEST_LIBS)

check_PROGRAMS += tests/mix/test_bus_graph
tests_mix_test_bus_graph_SOURCES = tests/mix/test_bus_graph.c $(MIX_FIXTURE)
tests_mix_test_bus_graph_LDADD = $(MIX_TEST_LIBS)

check_PROGRAMS += tests/mix/test_headphones
tests_mix_test_headphones_SOURCES = tests/mix/test_headphones.c $(MIX_FIXTURE) $(MODEL_HEAD)
tests_mix_test_headphones_LDADD = $(MIX_TEST_LIBS)
