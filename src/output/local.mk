noinst_LIBRARIES += liboutput.a
liboutput_a_SOURCES = \
	src/output/device/alsa_hooks.c src/output/device/alsa_hooks.h \
	src/output/device/alsa_pcm.c src/output/device/alsa_pcm.h \
	src/output/device/callback.c src/output/device/callback.h \
	src/output/device/channel_order.c src/output/device/channel_order.h \
	src/output/device/device.c src/output/device/device.h \
	src/output/device/library_messages.c src/output/device/library_messages.h \
	src/output/device/selection.c src/output/device/selection.h \
	src/output/device/underruns.c src/output/device/underruns.h \
	src/output/output.c src/output/output.h \
	src/output/realtime/null_clock.c src/output/realtime/null_clock.h \
	src/output/realtime/priority.c src/output/realtime/priority.h \
	src/output/realtime/realtimekit.c src/output/realtime/realtimekit.h \
	src/output/realtime/renderer.c src/output/realtime/renderer.h \
	src/output/recording/recorder.c src/output/recording/recorder.h \
	src/output/recording/wav_file.c src/output/recording/wav_file.h \
	src/output/recording/wav_header.c src/output/recording/wav_header.h
