check_PROGRAMS += \
	tests/dsp/test_filter \
	tests/dsp/test_kernels \
	tests/dsp/test_limiter \
	tests/dsp/test_resampler

tests_dsp_test_filter_LDADD = $(DSP_LIBS) $(TEST_LIBS)
tests_dsp_test_kernels_SOURCES = tests/dsp/test_kernels.c tests/dsp/reference.c tests/dsp/reference.h
tests_dsp_test_kernels_LDADD = $(DSP_LIBS) $(TEST_LIBS)
tests_dsp_test_limiter_LDADD = $(DSP_LIBS) $(TEST_LIBS)
tests_dsp_test_resampler_LDADD = $(DSP_LIBS) $(TEST_LIBS)
