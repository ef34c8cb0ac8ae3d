/* Reads an audio file of any format that has a decoder. Each call blocks. Any number of threads may
 * each use a file of their own, and they may share a descriptor, whose offset is left alone. */
#pragma once

#include <stddef.h>

#include "assets/decoders/audio_info.h"

struct audio_file;

/* Finds what audio_file_open() would, as quickly as the format allows. Returns false after a
 * fault. */
bool audio_file_probe(int descriptor, const char *path, struct audio_info *info,
                      struct audio_problems *problems);

/* Reads the cues of a file whose probe has found some. Returns false if memory runs out. */
bool audio_file_read_cues(int descriptor, uint32_t frames, struct cues *cues);

/* Borrows the descriptor of a regular file, and its path, which only tells the format of a file
 * with no header. `info` is the result of a probe of the same bytes, and spares a second search for
 * the length. Returns NULL after a fault. */
struct audio_file *audio_file_open(int descriptor, const char *path, const struct audio_info *info,
                                   struct audio_problems *problems);
void audio_file_close(struct audio_file *file);

/* A file is read either in order or by pages. Both ways fill all that is asked for, with silence
 * where the file is damaged or has ended, and return false only after a fault. */

/* Reads the next `count` frames. The channels go `stride` samples apart. */
bool audio_file_read(struct audio_file *file, uint32_t count, float *samples, size_t stride,
                     struct audio_problems *problems);

/* Reads one page, whose channels go PAGE_FRAMES apart. The samples do not depend on which pages
 * were read before, but the page after the last one read is the quickest. */
bool audio_file_read_page(struct audio_file *file, uint32_t page, float *samples,
                          struct audio_problems *problems);
