check_LIBRARIES += libloadfixture.a
libloadfixture_a_SOURCES = tests/load/fixture.c tests/load/fixture.h
LOAD_TEST_LIBS = libloadfixture.a libload.a libmodel.a libassets.a $(DSP_LIBS) libos.a libbase.a

check_PROGRAMS += tests/load/test_containers
tests_load_test_containers_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_definitions
tests_load_test_definitions_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_events
tests_load_test_events_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_file_names
tests_load_test_file_names_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_files
tests_load_test_files_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_manual
tests_load_test_manual_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_memory
tests_load_test_memory_SOURCES = tests/load/test_memory.c src/base/arena.c src/assets/clip.c \
	src/model/model.c src/model/storage.c
tests_load_test_memory_CPPFLAGS = $(AM_CPPFLAGS) -Dcalloc=scarce_calloc
tests_load_test_memory_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_mistakes
tests_load_test_mistakes_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_plugins
tests_load_test_plugins_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_profiles
tests_load_test_profiles_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_modulation
tests_load_test_modulation_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_references
tests_load_test_references_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_reloading
tests_load_test_reloading_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_channel_strips
tests_load_test_channel_strips_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_values
tests_load_test_values_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_timelines
tests_load_test_timelines_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_map
tests_load_test_map_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_audio_files
tests_load_test_audio_files_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_streaming
tests_load_test_streaming_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_banks
tests_load_test_banks_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_forms
tests_load_test_forms_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_dialogue
tests_load_test_dialogue_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_impulses
tests_load_test_impulses_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_curves
tests_load_test_curves_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_music
tests_load_test_music_LDADD = $(LOAD_TEST_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/load/test_saving
tests_load_test_saving_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/load/test_edited_load
tests_load_test_edited_load_LDADD = $(HARNESS_LIBS)
