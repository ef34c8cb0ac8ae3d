/* Test clips, made in the scratch folder from nothing but their names.
 *
 *     tone440   a sine of 440 Hz from phase 0; a second channel has twice that, a third thrice...
 *     dc        a constant, so that the output is the gain itself
 *     ramp      frame i of n is (i + 1) / n, so that the output tells the frame of the clip
 *     click     one frame, then silence
 *     noise     white, and different in each channel
 *
 * A clip is mono, at 48 kHz, and one second long, unless its name goes on to say otherwise:
 * `_3s`, `_250ms` or `_100f` (frames); `_44100hz`; `_2ch`. Any other `_word` only tells two clips
 * apart. It ends in .wav (float), .aiff (16 bits), .flac (24 bits) or .ogg (Vorbis):
 *
 *     tone1000.wav    dc_10ms.wav    click_100f_left.wav    tone441_2s_44100hz_2ch.flac
 */
#pragma once

/* Every clip has this peak, which is low enough for several to add up below the limiter. */
#define CLIP_PEAK 0.125

/* Makes each clip that is named anywhere in the text, unless it is there already. A line such as
 * "#file forest.yaml {events: {}}" writes a further file, with the rest of the line as its text. */
void clips_make(const char *text);
