PROGRAM_TEST_RIG = tests/foleyd/programs.c tests/foleyd/programs.h
PROGRAM_TEST_NEEDS = foleyd$(EXEEXT) foleyctl$(EXEEXT) $(demo_DATA) $(demosounds_DATA)

check_PROGRAMS += tests/foleyd/test_command_line
tests_foleyd_test_command_line_SOURCES = tests/foleyd/test_command_line.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_command_line_LDADD = $(STUDIO_LIBS)
EXTRA_tests_foleyd_test_command_line_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/foleyd/test_daemon
tests_foleyd_test_daemon_SOURCES = tests/foleyd/test_daemon.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_daemon_LDADD = $(STUDIO_LIBS)
EXTRA_tests_foleyd_test_daemon_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/foleyd/test_plugins
tests_foleyd_test_plugins_SOURCES = tests/foleyd/test_plugins.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_plugins_LDADD = $(STUDIO_LIBS)
EXTRA_tests_foleyd_test_plugins_DEPENDENCIES = foleyd$(EXEEXT) foleyctl$(EXEEXT) $(pkgconfig_DATA)

if HAVE_EXPAT
check_PROGRAMS += tests/foleyd/test_layout
tests_foleyd_test_layout_SOURCES = tests/foleyd/test_layout.c \
	tests/foleyd/tablet.c tests/foleyd/tablet.h $(PROGRAM_TEST_RIG)
tests_foleyd_test_layout_LDADD = $(STUDIO_LIBS) $(EXPAT_LIBS)
EXTRA_tests_foleyd_test_layout_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)
endif

check_PROGRAMS += tests/foleyd/test_live
tests_foleyd_test_live_SOURCES = tests/foleyd/test_live.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_live_LDADD = $(STUDIO_LIBS)
EXTRA_tests_foleyd_test_live_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)
