check_PROGRAMS += tests/osc/test_numeral tests/osc/test_packet tests/osc/test_pattern \
	tests/osc/test_script tests/osc/test_script_print

OSC_TEST_LIBS = libosc.a libos.a libbase.a $(TEST_LIBS)
tests_osc_test_numeral_LDADD = $(OSC_TEST_LIBS)
tests_osc_test_packet_LDADD = $(OSC_TEST_LIBS)
tests_osc_test_pattern_LDADD = $(OSC_TEST_LIBS)
tests_osc_test_script_LDADD = $(OSC_TEST_LIBS)
tests_osc_test_script_print_LDADD = $(OSC_TEST_LIBS)

check_PROGRAMS += tests/osc/test_framing
tests_osc_test_framing_LDADD = $(HARNESS_LIBS)
