DOCS_TEST_RIG = tests/docs/pages.c tests/docs/pages.h $(PROGRAM_TEST_RIG)

check_PROGRAMS += tests/docs/test_command_page
tests_docs_test_command_page_SOURCES = tests/docs/test_command_page.c $(DOCS_TEST_RIG)
tests_docs_test_command_page_LDADD = $(STUDIO_LIBS)
EXTRA_tests_docs_test_command_page_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/docs/test_protocol_page
tests_docs_test_protocol_page_SOURCES = tests/docs/test_protocol_page.c $(DOCS_TEST_RIG)
tests_docs_test_protocol_page_LDADD = $(STUDIO_LIBS)
EXTRA_tests_docs_test_protocol_page_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)
