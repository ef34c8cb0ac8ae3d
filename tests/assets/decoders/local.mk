check_LIBRARIES += libdecoding.a
libdecoding_a_SOURCES = \
	tests/assets/decoders/decoding.c tests/assets/decoders/decoding.h \
	tests/assets/decoders/makers.c tests/assets/decoders/makers.h
DECODER_TEST_LIBS = libdecoding.a libassets.a libos.a libbase.a $(TEST_LIBS)

check_PROGRAMS += tests/assets/decoders/test_flac
tests_assets_decoders_test_flac_LDADD = $(DECODER_TEST_LIBS)

check_PROGRAMS += tests/assets/decoders/test_formats
tests_assets_decoders_test_formats_LDADD = $(DECODER_TEST_LIBS)

check_PROGRAMS += tests/assets/decoders/test_loop_tags
tests_assets_decoders_test_loop_tags_LDADD = $(DECODER_TEST_LIBS)

check_PROGRAMS += tests/assets/decoders/test_mp3
tests_assets_decoders_test_mp3_LDADD = $(DECODER_TEST_LIBS)

check_PROGRAMS += tests/assets/decoders/test_ogg
tests_assets_decoders_test_ogg_LDADD = $(DECODER_TEST_LIBS)

check_PROGRAMS += tests/assets/decoders/test_quick_probes
tests_assets_decoders_test_quick_probes_LDADD = $(DECODER_TEST_LIBS)

check_PROGRAMS += tests/assets/decoders/test_wav
tests_assets_decoders_test_wav_LDADD = $(DECODER_TEST_LIBS)
