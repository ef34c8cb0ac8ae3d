noinst_LIBRARIES += libassets.a
libassets_a_SOURCES = \
	src/assets/page_store.c src/assets/page_store.h \
	src/assets/streamer.c src/assets/streamer.h
