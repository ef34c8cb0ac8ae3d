check_LIBRARIES += libmaps.a
libmaps_a_SOURCES = tests/acoustics/maps.c tests/acoustics/maps.h

check_PROGRAMS += tests/acoustics/test_geometry
tests_acoustics_test_geometry_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/acoustics/test_routes
tests_acoustics_test_routes_LDADD = libmaps.a $(HARNESS_LIBS)

check_PROGRAMS += tests/acoustics/test_environmental
tests_acoustics_test_environmental_LDADD = libmaps.a $(HARNESS_LIBS)

check_PROGRAMS += tests/acoustics/test_reverb
tests_acoustics_test_reverb_LDADD = libmaps.a $(HARNESS_LIBS)

check_PROGRAMS += tests/acoustics/test_hearing
tests_acoustics_test_hearing_LDADD = libmaps.a $(HARNESS_LIBS)

check_PROGRAMS += tests/acoustics/test_walks
tests_acoustics_test_walks_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/acoustics/test_shapes
tests_acoustics_test_shapes_LDADD = $(HARNESS_LIBS)

check_PROGRAMS += tests/acoustics/test_other_rooms
tests_acoustics_test_other_rooms_LDADD = libmaps.a $(HARNESS_LIBS)

check_PROGRAMS += tests/acoustics/test_scene
tests_acoustics_test_scene_LDADD = libmaps.a $(HARNESS_LIBS)
