/* Reads a made file in every way that the decoders offer, and checks that the ways agree. */
#pragma once

#include "assets/decoders/audio_file.h"
#include "assets/decoders/makers.h"
#include "assets/framing/input.h"
#include "base/macros.h"
#include "support/test.h"

struct decoded {
    struct audio_info info;
    struct sound sound;
    struct audio_problems probed;   /* The probe alone found these. */
    struct audio_problems problems; /* The probe and reading in order found these. */
};

/* Saves the bytes in a file, which stays open until the next call. */
struct input input_of(struct bytes bytes);

/* Reads in order, by pages in order, and by pages at random. The file must have no fault. */
struct decoded decode(struct bytes bytes);
struct decoded decode_as(const char *name, struct bytes bytes);
/* The file must have no warning either. */
struct decoded decode_whole(struct bytes bytes);
/* Decodes with libsndfile alone. */
struct sound decode_by_sndfile(struct bytes bytes);
struct sound decode_file_by_sndfile(const char *path);
/* Returns the fault for which the probe refuses the file. */
const char *fault_of(struct bytes bytes);

/* Returns a sound's frames from `from` up to `to`, or to its end. */
struct sound excerpt(struct sound sound, uint32_t from, uint32_t to);
double largest_difference(struct sound a, struct sound b);
#define assert_same_sound(a, b) assert_near(largest_difference(a, b), 0, 0)

/* Returns the time in a warning of damage. */
double seconds_in(const char *damage);
/* Returns names such as "L R C". */
const char *speakers_of(struct bytes bytes);
