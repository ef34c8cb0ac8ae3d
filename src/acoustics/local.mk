noinst_LIBRARIES += libacoustics.a
libacoustics_a_SOURCES = \
	src/acoustics/cache.c src/acoustics/cache.h \
	src/acoustics/choice.c src/acoustics/choice.h \
	src/acoustics/crossing.c src/acoustics/crossing.h \
	src/acoustics/doors.c src/acoustics/doors.h \
	src/acoustics/entrance.c src/acoustics/entrance.h \
	src/acoustics/route_tracking.c \
	src/acoustics/hearing.c src/acoustics/hearing.h \
	src/acoustics/map.c src/acoustics/map.h \
	src/acoustics/route.c src/acoustics/route.h \
	src/acoustics/search.c src/acoustics/search.h \
	src/acoustics/route_shorten.c \
	src/acoustics/ways_out.c src/acoustics/ways_out.h
