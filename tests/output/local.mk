OUTPUT_TEST_RIG = tests/output/rig.c tests/output/rig.h
OUTPUT_TEST_LIBS = liboutput.a libos.a libbase.a $(TEST_LIBS)

check_PROGRAMS += tests/output/test_device
tests_output_test_device_SOURCES = tests/output/test_device.c $(OUTPUT_TEST_RIG)
tests_output_test_device_LDADD = $(OUTPUT_TEST_LIBS)

check_PROGRAMS += tests/output/test_null_clock
tests_output_test_null_clock_SOURCES = tests/output/test_null_clock.c $(OUTPUT_TEST_RIG)
tests_output_test_null_clock_LDADD = $(OUTPUT_TEST_LIBS)

check_PROGRAMS += tests/output/test_recording
tests_output_test_recording_SOURCES = tests/output/test_recording.c $(OUTPUT_TEST_RIG)
tests_output_test_recording_LDADD = $(OUTPUT_TEST_LIBS)

check_PROGRAMS += tests/output/test_priority
tests_output_test_priority_LDADD = $(OUTPUT_TEST_LIBS)

check_PROGRAMS += tests/output/test_buffer
tests_output_test_buffer_SOURCES = tests/output/test_buffer.c $(OUTPUT_TEST_RIG)
tests_output_test_buffer_LDADD = $(OUTPUT_TEST_LIBS)

check_PROGRAMS += tests/output/test_selection
tests_output_test_selection_SOURCES = tests/output/test_selection.c $(OUTPUT_TEST_RIG)
tests_output_test_selection_LDADD = $(OUTPUT_TEST_LIBS)

check_PROGRAMS += tests/output/test_speakers
tests_output_test_speakers_SOURCES = tests/output/test_speakers.c $(OUTPUT_TEST_RIG)
tests_output_test_speakers_LDADD = $(OUTPUT_TEST_LIBS)

if HAVE_SYSTEMD
check_PROGRAMS += tests/output/test_realtimekit
tests_output_test_realtimekit_LDADD = $(OUTPUT_TEST_LIBS)
endif
