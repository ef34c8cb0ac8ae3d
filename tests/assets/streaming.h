/* Helpers for tests of streamed clips, whose cache is in the scratch folder. */
#pragma once

#include <sys/types.h>

#include "assets/stream.h"
#include "load/fixture.h"

/* Empties the scratch folder, and makes cache/foleyd in it the cache. */
int streaming_reset(void **state);
#define STREAM_TEST(name) cmocka_unit_test_setup_teardown(name, streaming_reset, streaming_reset)

/* Writes a float WAV file of ramp_sample(), in which no two samples are alike. */
const char *write_ramp(const char *name, uint32_t frames, uint32_t channels, uint32_t rate);
float ramp_sample(uint32_t frame, uint32_t channel);

/* Returns whether these are the samples of that page of a ramp. Any thread may ask. */
bool is_ramp_page(const struct clip *clip, uint32_t page, const float *samples);
/* Reads all of the stream. */
void assert_streams_ramp(const struct clip *clip);

const struct clip *clip_named(const char *path);
/* Loads a project that streams the one file. */
const struct clip *load_stream(const char *path);

/* Changes one byte of a file. */
void damage(const char *path, off_t offset);
