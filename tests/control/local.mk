check_PROGRAMS += tests/control/test_arguments
tests_control_test_arguments_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_accents
tests_control_test_accents_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_describe
tests_control_test_describe_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_patterns
tests_control_test_patterns_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_timing
tests_control_test_timing_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_limits
tests_control_test_limits_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_subscriptions
tests_control_test_subscriptions_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_address_table
tests_control_test_address_table_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_reloads
tests_control_test_reloads_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_feedback
tests_control_test_feedback_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_leases
tests_control_test_leases_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_random_sessions
tests_control_test_random_sessions_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_profiles
tests_control_test_profiles_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_long_replies
tests_control_test_long_replies_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_banks
tests_control_test_banks_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_partial_loads
tests_control_test_partial_loads_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_routing_queries
tests_control_test_routing_queries_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_trace
tests_control_test_trace_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_changes
tests_control_test_changes_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/control/test_captures
tests_control_test_captures_LDADD = $(HARNESS_LIBS)
