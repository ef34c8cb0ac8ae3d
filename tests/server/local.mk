check_PROGRAMS += tests/server/test_throttle
tests_server_test_throttle_LDADD = libserver.a libos.a libbase.a $(TEST_LIBS)

check_PROGRAMS += tests/server/test_watcher
tests_server_test_watcher_LDADD = libserver.a $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/server/test_hosts
tests_server_test_hosts_LDADD = libserver.a libos.a libbase.a $(TEST_LIBS)

if HAVE_HTTP
check_PROGRAMS += tests/server/test_console_data
tests_server_test_console_data_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/server/test_no_websockets
tests_server_test_no_websockets_LDADD = $(HARNESS_LIBS)
endif

check_PROGRAMS += tests/server/test_outbox
tests_server_test_outbox_LDADD = libserver.a libbase.a $(TEST_LIBS)
