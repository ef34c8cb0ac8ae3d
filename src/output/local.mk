noinst_LIBRARIES += liboutput.a
liboutput_a_SOURCES = \
	src/output/alsa.c src/output/alsa.h \
	src/output/channel_order.c src/output/channel_order.h \
	src/output/device.c src/output/device.h \
	src/output/feed.c src/output/feed.h \
	src/output/hush.c src/output/hush.h \
	src/output/null_clock.c src/output/null_clock.h \
	src/output/output.c src/output/output.h \
	src/output/priority.c src/output/priority.h \
	src/output/recorder.c src/output/recorder.h \
	src/output/thread.c src/output/thread.h \
	src/output/wav_file.c src/output/wav_file.h \
	src/output/wav_header.c src/output/wav_header.h
