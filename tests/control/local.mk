check_PROGRAMS += tests/control/test_refill
tests_control_test_refill_LDADD = libloadfixture.a $(FOLEYD_LIBS) $(TEST_LIBS)
