/* Looking for a device makes ALSA, JACK and PortAudio complain of each one that is not there.
 * The MP3 decoder remarks on damage, without naming the file; the loader reports that itself. */
#pragma once

/* Keeps that off standard error for good, and nothing else. It may replace `stderr` with a
 * line-buffered stream, so call it while no other thread is logging. */
void hush_audio_libraries(void);
