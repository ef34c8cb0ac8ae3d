check_PROGRAMS += tests/base/test_memory tests/base/test_containers tests/base/test_ring \
	tests/base/test_text tests/base/test_numbers

tests_base_test_memory_LDADD = libos.a libbase.a $(TEST_LIBS)
tests_base_test_containers_LDADD = libos.a libbase.a $(TEST_LIBS)
tests_base_test_ring_LDADD = libos.a libbase.a $(TEST_LIBS)
tests_base_test_text_LDADD = libos.a libbase.a $(TEST_LIBS)
tests_base_test_numbers_LDADD = libmodel.a libos.a libbase.a $(TEST_LIBS)

check_PROGRAMS += tests/base/test_sharing
tests_base_test_sharing_LDADD = libbase.a $(TEST_LIBS)
