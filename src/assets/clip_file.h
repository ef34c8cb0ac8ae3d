/* Turns audio files into clips. Only as much of a file is read as tells its format and length. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "assets/clip.h"

/* When two nodes want different things of one file, the later value here wins. */
enum streaming { STREAM_INHERIT, STREAM_IF_LONG, STREAM_ALWAYS, STREAM_NEVER, STREAM_COUNT };

enum { LONG_CLIP_SECONDS = 20 };

/* One audio file on its way to becoming a clip. */
struct clip_file {
    /* The caller fills in these two, and `problems` is written only if there are any. */
    const char *path;
    struct audio_problems *problems;

    struct audio_info info;
    struct stamp stamp;
    bool is_missing;
};

typedef void clip_progress(void *context, size_t done, size_t total);

struct probe_options {
    bool reads_to_end;       /* Each file is decoded, which finds all damage, and nothing kept. */
    clip_progress *progress; /* This may be NULL, and is called on the calling thread. */
    void *context;
};

/* Probes the files on every core. */
void clip_files_probe(struct clip_file *const *files, size_t count, struct probe_options options);

/* Opens a regular file that has some bytes, or returns -1 after a fault. */
int clip_file_open(const char *path, struct audio_problems *problems, bool *is_missing);

/* Gives a new clip the cues of its file. Returns false if memory runs out. */
bool clip_read_cues(struct clip *clip);

static inline bool clip_should_stream(enum streaming streaming, uint32_t frames, uint32_t rate)
{
    return streaming == STREAM_ALWAYS ||
           (streaming != STREAM_NEVER && frames > (uint64_t)LONG_CLIP_SECONDS * rate);
}
