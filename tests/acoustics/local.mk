check_PROGRAMS += tests/acoustics/test_geometry
tests_acoustics_test_geometry_LDADD = $(STUDIO_LIBS)
