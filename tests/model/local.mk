check_PROGRAMS += tests/model/test_generators
tests_model_test_generators_LDADD = libmodel.a libos.a libbase.a $(TEST_LIBS)

check_PROGRAMS += tests/model/test_tempo_maps
tests_model_test_tempo_maps_LDADD = libmodel.a libos.a libbase.a $(TEST_LIBS)
