/* Works out how many MPEG frames the damage in an MP3 has taken, so that the rest keeps its time.
 * Frames have no timestamps, so that must follow from the tag's count or from a constant size. */
#pragma once

#include "assets/framing/mp3_frames.h"

struct mp3_hole {
    int64_t number; /* This many whole frames come before the hole. */
    int64_t bytes;
    int64_t lost; /* This hole and the earlier ones have taken this many frames. */
};

/* A survey is all zeroes at first, and is then told of each frame and hole in order. */
struct mp3_holes {
    struct mp3_hole *items;
    size_t count, capacity;
    int64_t frames, frame_bytes; /* The whole frames are so many, and take so many bytes. */
    int64_t smallest, largest;   /* These are the extremes of their sizes. */
};

void mp3_holes_add_frame(struct mp3_holes *holes, int64_t bytes);
/* Returns false if memory runs out. */
bool mp3_holes_add_hole(struct mp3_holes *holes, int64_t bytes);

/* Ends the survey. The stream is `cut_bytes` short of the end that its tag states. */
void mp3_holes_settle(struct mp3_holes *holes, const struct mp3_tag *tag, int64_t cut_bytes);

/* Returns how many frames were lost before the whole frame of this number. */
int64_t mp3_holes_lost_before(const struct mp3_holes *holes, int64_t number);
/* Does the reverse: returns the number of the whole frame that is at this place in time, or of the
 * one after the hole that is. */
int64_t mp3_holes_number_at(const struct mp3_holes *holes, int64_t place);

void mp3_holes_free(struct mp3_holes *holes);
