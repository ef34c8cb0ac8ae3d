noinst_LIBRARIES += libassets.a
libassets_a_SOURCES = \
	src/assets/cache.c src/assets/cache.h \
	src/assets/cache_folder.c src/assets/cache_folder.h \
	src/assets/checksum.c src/assets/checksum.h \
	src/assets/clip.c src/assets/clip.h \
	src/assets/clip_file.h \
	src/assets/clip_file_load.c src/assets/clip_file_load.h \
	src/assets/decode.c src/assets/decode.h \
	$(DECODER_SOURCES) \
	src/assets/mpeg.c src/assets/mpeg.h \
	src/assets/page_store.c src/assets/page_store.h \
	src/assets/pages.c src/assets/pages.h \
	src/assets/stamp.c src/assets/stamp.h \
	src/assets/stream.c src/assets/stream.h \
	src/assets/streamer.c src/assets/streamer.h
