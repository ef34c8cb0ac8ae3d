check_PROGRAMS += tests/server/test_pacer
tests_server_test_pacer_LDADD = libserver.a libbase.a $(TEST_LIBS)
