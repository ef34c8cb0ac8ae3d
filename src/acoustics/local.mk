noinst_LIBRARIES += libacoustics.a
libacoustics_a_SOURCES = \
	src/acoustics/route_cache.c src/acoustics/route_cache.h \
	src/acoustics/route_selection.c src/acoustics/route_selection.h \
	src/acoustics/crossing.c src/acoustics/crossing.h \
	src/acoustics/portal_state.c src/acoustics/portal_state.h \
	src/acoustics/search_node.c src/acoustics/search_node.h \
	src/acoustics/route_tracking.c \
	src/acoustics/hearing.c src/acoustics/hearing.h \
	src/acoustics/map.c src/acoustics/map.h \
	src/acoustics/route.c src/acoustics/route.h \
	src/acoustics/search.c src/acoustics/search.h \
	src/acoustics/route_shorten.c \
	src/acoustics/environmental.c src/acoustics/environmental.h
