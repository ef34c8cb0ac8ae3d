noinst_LIBRARIES += libassets.a
libassets_a_SOURCES = \
	$(DECODER_SOURCES) \
	src/assets/checksum.c src/assets/checksum.h \
	src/assets/clip.c src/assets/clip.h \
	src/assets/clip_file.c src/assets/clip_file.h \
	src/assets/clip_group.c src/assets/clip_group.h \
	src/assets/open_files.c src/assets/open_files.h \
	src/assets/page_store.c src/assets/page_store.h \
	src/assets/pages.c src/assets/pages.h \
	src/assets/sofa.c src/assets/sofa.h \
	src/assets/stamp.c src/assets/stamp.h \
	src/assets/streamer.c src/assets/streamer.h
