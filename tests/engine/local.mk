# These programs test the engine.

include tests/engine/mixer.mk
include tests/engine/music.mk

check_PROGRAMS += tests/engine/test_clips
tests_engine_test_clips_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_loops
tests_engine_test_loops_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_choices
tests_engine_test_choices_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_plays
tests_engine_test_plays_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_buses
tests_engine_test_buses_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_modulation
tests_engine_test_modulation_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_voice_cap
tests_engine_test_voice_cap_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_stealing
tests_engine_test_stealing_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_pausing
tests_engine_test_pausing_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_listings
tests_engine_test_listings_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_pools
tests_engine_test_pools_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_parameters
tests_engine_test_parameters_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_space
tests_engine_test_space_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_smoothing
tests_engine_test_smoothing_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_real_time
tests_engine_test_real_time_SOURCES = tests/engine/test_real_time.c \
	tests/engine/trap.c tests/engine/trap.h
tests_engine_test_real_time_LDADD = $(HARNESS_LIBS)
tests_engine_test_real_time_LDFLAGS = \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=posix_memalign \
	-Wl,--wrap=strdup,--wrap=free,--wrap=munmap,--wrap=qsort \
	-Wl,--wrap=strcmp,--wrap=strncmp,--wrap=strlen \
	-Wl,--wrap=pthread_mutex_lock,--wrap=pthread_mutex_trylock,--wrap=pthread_once \
	-Wl,--wrap=pthread_rwlock_rdlock,--wrap=pthread_rwlock_wrlock \
	-Wl,--wrap=pthread_cond_signal,--wrap=pthread_cond_broadcast \
	-Wl,--wrap=sem_wait,--wrap=sem_post,--wrap=sched_yield,--wrap=nanosleep \
	-Wl,--wrap=read,--wrap=write,--wrap=close,--wrap=fwrite,--wrap=fputs,--wrap=puts \
	-Wl,--wrap=text_clean

check_PROGRAMS += tests/engine/test_reloading
tests_engine_test_reloading_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_reload_values
tests_engine_test_reload_values_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_overload
tests_engine_test_overload_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_names
tests_engine_test_names_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_refresh
tests_engine_test_refresh_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_loading
tests_engine_test_loading_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_groups
tests_engine_test_groups_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_languages
tests_engine_test_languages_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_subtitles
tests_engine_test_subtitles_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_cues
tests_engine_test_cues_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_headphones
tests_engine_test_headphones_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_convolution
tests_engine_test_convolution_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_stage_times
tests_engine_test_stage_times_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_scatter
tests_engine_test_scatter_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_travel
tests_engine_test_travel_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_bars
tests_engine_test_bars_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_transitions
tests_engine_test_transitions_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_quantized_plays
tests_engine_test_quantized_plays_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/engine/test_random_scores
tests_engine_test_random_scores_LDADD = $(HARNESS_LIBS)
