check_PROGRAMS += tests/foleyctl/test_exchanges
tests_foleyctl_test_exchanges_LDADD = $(OSC_TEST_LIBS)
EXTRA_tests_foleyctl_test_exchanges_DEPENDENCIES = foleyctl$(EXEEXT)

check_PROGRAMS += tests/foleyctl/test_commands
tests_foleyctl_test_commands_SOURCES = tests/foleyctl/test_commands.c $(PROGRAM_TEST_RIG)
tests_foleyctl_test_commands_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyctl_test_commands_DEPENDENCIES = foleyd$(EXEEXT) foleyctl$(EXEEXT)

check_PROGRAMS += tests/foleyctl/test_view
tests_foleyctl_test_view_SOURCES = tests/foleyctl/test_view.c src/foleyctl/top/keys.c \
	src/foleyctl/top/page.c src/foleyctl/top/voice_list.c src/foleyctl/top/summary.c \
	src/foleyctl/top/view.c
tests_foleyctl_test_view_LDADD = $(OSC_TEST_LIBS)
