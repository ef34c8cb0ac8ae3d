/* The audio files that the streamer has open. A stream keeps its file while it plays, and so
 * carries on if the file is renamed over or deleted. Only one thread at a time may use the list,
 * but any number may each be in open_file_read() with a file that they have taken. */
#pragma once

#include "assets/clip.h"
#include "base/list.h"

struct open_files {
    struct list all; /* The file that was used longest ago is first. */
    uint32_t count, most;
};

void open_files_init(struct open_files *files);

/* Returns whether another thread has taken the clip's file. */
bool open_file_is_taken(const struct clip *clip);

/* Takes the clip's file, which need not be open yet. Returns NULL if memory runs out. */
struct open_file *open_files_take(struct open_files *files, struct clip *clip);
void open_files_give_back(struct open_files *files, struct open_file *file, int64_t now);

/* Blocks until one page has been read into `samples`. Returns false after a fault. */
bool open_file_read(struct open_file *file, uint32_t page, float *samples,
                    struct audio_problems *problems);

/* Frees the decoders that have not been used since that frame, and closes the files that are one
 * too many. */
void open_files_trim(struct open_files *files, int64_t since);

/* Closes the clip's file, if it has one. The file must not be taken. */
void open_files_close(struct open_files *files, struct clip *clip);
