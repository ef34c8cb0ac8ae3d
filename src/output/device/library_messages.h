/* Keeps the audio libraries' own messages off standard error. ALSA, JACK and PortAudio complain of
 * each device that is not there. The MP3 decoder remarks on damage without naming the file, which
 * the loader reports itself. */
#pragma once

/* The effect lasts for good. This may replace `stderr` with a line-buffered stream, so call it
 * while no other thread is logging. */
void library_messages_silence(void);
