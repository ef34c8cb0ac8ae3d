PROGRAM_TEST_RIG = tests/foleyd/programs.c tests/foleyd/programs.h
PROGRAM_TEST_NEEDS = foleyd$(EXEEXT) foleyctl$(EXEEXT) $(demo_DATA) $(demosounds_DATA)

check_PROGRAMS += tests/foleyd/test_command_line
tests_foleyd_test_command_line_SOURCES = tests/foleyd/test_command_line.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_command_line_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_command_line_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/foleyd/test_files
tests_foleyd_test_files_SOURCES = tests/foleyd/test_files.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_files_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_files_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/foleyd/test_render_length
tests_foleyd_test_render_length_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/foleyd/test_configuration
tests_foleyd_test_configuration_SOURCES = tests/foleyd/test_configuration.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_configuration_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_configuration_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/foleyd/test_daemon
tests_foleyd_test_daemon_SOURCES = tests/foleyd/test_daemon.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_daemon_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_daemon_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/foleyd/test_shutdown
tests_foleyd_test_shutdown_SOURCES = tests/foleyd/test_shutdown.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_shutdown_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_shutdown_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/foleyd/test_lan
tests_foleyd_test_lan_SOURCES = tests/foleyd/test_lan.c $(PROGRAM_TEST_RIG) \
	tests/foleyd/lan.c tests/foleyd/lan.h tests/foleyd/tcp_peer.c tests/foleyd/tcp_peer.h
tests_foleyd_test_lan_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_lan_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/foleyd/test_outages
tests_foleyd_test_outages_SOURCES = tests/foleyd/test_outages.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_outages_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_outages_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

if HAVE_SYSTEMD
check_PROGRAMS += tests/foleyd/test_systemd
tests_foleyd_test_systemd_SOURCES = tests/foleyd/test_systemd.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_systemd_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_systemd_DEPENDENCIES = $(PROGRAM_TEST_NEEDS) foleyd.service
endif

check_PROGRAMS += tests/foleyd/test_plugins
tests_foleyd_test_plugins_SOURCES = tests/foleyd/test_plugins.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_plugins_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_plugins_DEPENDENCIES = foleyd$(EXEEXT) foleyctl$(EXEEXT) $(pkgconfig_DATA)

if HAVE_EXPAT
check_PROGRAMS += tests/foleyd/test_layout
tests_foleyd_test_layout_SOURCES = tests/foleyd/test_layout.c \
	tests/foleyd/tablet.c tests/foleyd/tablet.h $(PROGRAM_TEST_RIG)
tests_foleyd_test_layout_LDADD = $(HARNESS_LIBS) $(EXPAT_LIBS)
EXTRA_tests_foleyd_test_layout_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)
endif

check_PROGRAMS += tests/foleyd/test_live
tests_foleyd_test_live_SOURCES = tests/foleyd/test_live.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_live_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_live_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/foleyd/test_limits
tests_foleyd_test_limits_SOURCES = tests/foleyd/test_limits.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_limits_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_limits_DEPENDENCIES = foleyd$(EXEEXT) foleyctl$(EXEEXT)

check_PROGRAMS += tests/foleyd/test_child
tests_foleyd_test_child_SOURCES = tests/foleyd/test_child.c $(PROGRAM_TEST_RIG) \
	tests/foleyd/tcp_peer.c tests/foleyd/tcp_peer.h
tests_foleyd_test_child_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_child_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/foleyd/test_missing
tests_foleyd_test_missing_SOURCES = tests/foleyd/test_missing.c $(PROGRAM_TEST_RIG)
tests_foleyd_test_missing_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_missing_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/foleyd/test_tcp
tests_foleyd_test_tcp_SOURCES = tests/foleyd/test_tcp.c $(PROGRAM_TEST_RIG) \
	tests/foleyd/tcp_peer.c tests/foleyd/tcp_peer.h
tests_foleyd_test_tcp_LDADD = $(HARNESS_LIBS)
EXTRA_tests_foleyd_test_tcp_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)
