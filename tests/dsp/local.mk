check_PROGRAMS += \
	tests/dsp/test_binaural \
	tests/dsp/test_effects \
	tests/dsp/test_effects_contract \
	tests/dsp/test_effects_reverb \
	tests/dsp/test_filter \
	tests/dsp/test_kernels \
	tests/dsp/test_limiter \
	tests/dsp/test_resampler

MODEL_HEAD = tests/dsp/model_head.c tests/dsp/model_head.h
tests_dsp_test_binaural_SOURCES = tests/dsp/test_binaural.c $(MODEL_HEAD)
tests_dsp_test_binaural_LDADD = $(DSP_LIBS) libbase.a $(TEST_LIBS)

EFFECT_FIXTURE = tests/dsp/effect_fixture.c tests/dsp/effect_fixture.h
tests_dsp_test_effects_SOURCES = tests/dsp/test_effects.c $(EFFECT_FIXTURE)
tests_dsp_test_effects_LDADD = $(DSP_LIBS) libbase.a $(TEST_LIBS)
tests_dsp_test_effects_contract_SOURCES = tests/dsp/test_effects_contract.c $(EFFECT_FIXTURE)
tests_dsp_test_effects_contract_LDADD = $(DSP_LIBS) libbase.a $(TEST_LIBS)
tests_dsp_test_effects_reverb_SOURCES = tests/dsp/test_effects_reverb.c $(EFFECT_FIXTURE)
tests_dsp_test_effects_reverb_LDADD = $(DSP_LIBS) libbase.a $(TEST_LIBS)
tests_dsp_test_filter_LDADD = $(DSP_LIBS) $(TEST_LIBS)
tests_dsp_test_kernels_SOURCES = tests/dsp/test_kernels.c tests/dsp/reference.c tests/dsp/reference.h
tests_dsp_test_kernels_LDADD = $(DSP_LIBS) $(TEST_LIBS)
tests_dsp_test_limiter_LDADD = $(DSP_LIBS) $(TEST_LIBS)
tests_dsp_test_resampler_LDADD = $(DSP_LIBS) $(TEST_LIBS)

check_PROGRAMS += tests/dsp/test_convolver
tests_dsp_test_convolver_LDADD = $(DSP_LIBS) libbase.a $(TEST_LIBS)
