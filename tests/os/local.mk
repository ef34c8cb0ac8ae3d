check_PROGRAMS += tests/os/test_log
tests_os_test_log_LDADD = $(TEST_LIBS) libos.a libbase.a $(SYSTEM_LIBS)
