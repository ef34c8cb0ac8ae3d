EXTRA_DIST += tests/server/http/client.cjs

if HAVE_HTTP
BROWSER_RIG = tests/server/http/browser.c tests/server/http/browser.h $(PROGRAM_TEST_RIG)

check_PROGRAMS += tests/server/http/test_requests
tests_server_http_test_requests_SOURCES = tests/server/http/test_requests.c $(BROWSER_RIG)
tests_server_http_test_requests_LDADD = $(HARNESS_LIBS)
EXTRA_tests_server_http_test_requests_DEPENDENCIES = foleyd$(EXEEXT) foleyctl$(EXEEXT)

check_PROGRAMS += tests/server/http/test_websocket
tests_server_http_test_websocket_SOURCES = tests/server/http/test_websocket.c $(BROWSER_RIG)
tests_server_http_test_websocket_LDADD = $(HARNESS_LIBS)
EXTRA_tests_server_http_test_websocket_DEPENDENCIES = foleyd$(EXEEXT) foleyctl$(EXEEXT)

check_PROGRAMS += tests/server/http/test_oscquery
tests_server_http_test_oscquery_SOURCES = tests/server/http/test_oscquery.c $(BROWSER_RIG)
tests_server_http_test_oscquery_LDADD = $(HARNESS_LIBS)
EXTRA_tests_server_http_test_oscquery_DEPENDENCIES = foleyd$(EXEEXT) foleyctl$(EXEEXT)
endif
