# These sources are part of libassets.a.
DECODER_SOURCES = \
	src/assets/decoders/audio_file.c src/assets/decoders/audio_file.h \
	src/assets/decoders/audio_info.h \
	src/assets/decoders/comments.c src/assets/decoders/comments.h \
	src/assets/decoders/cues.c src/assets/decoders/cues.h \
	src/assets/decoders/decoder.h \
	src/assets/decoders/flac.c \
	src/assets/decoders/flac_quick.c src/assets/decoders/flac_quick.h \
	src/assets/decoders/format.c src/assets/decoders/format.h \
	src/assets/decoders/headerless.c src/assets/decoders/headerless.h \
	src/assets/decoders/mp3.c \
	src/assets/decoders/ogg_quick.c src/assets/decoders/ogg_quick.h \
	src/assets/decoders/ogg_reader.c src/assets/decoders/ogg_reader.h \
	src/assets/decoders/opus.c \
	src/assets/decoders/parts.c src/assets/decoders/parts.h \
	src/assets/decoders/problems.c src/assets/decoders/problems.h \
	src/assets/decoders/sndfile.c \
	src/assets/decoders/speakers.c src/assets/decoders/speakers.h \
	src/assets/decoders/vorbis.c \
	src/assets/decoders/vorbis_setup.c src/assets/decoders/vorbis_setup.h \
	src/assets/decoders/wav.c src/assets/decoders/wav.h \
	src/assets/framing/caf.c src/assets/framing/caf.h \
	src/assets/framing/id3.c src/assets/framing/id3.h \
	src/assets/framing/input.c src/assets/framing/input.h \
	src/assets/framing/mp3_frames.c src/assets/framing/mp3_frames.h \
	src/assets/framing/mp3_holes.c src/assets/framing/mp3_holes.h \
	src/assets/framing/ogg_index.c src/assets/framing/ogg_index.h \
	src/assets/framing/ogg_pages.c src/assets/framing/ogg_pages.h
