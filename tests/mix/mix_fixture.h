/* A mixer with synthesised clips, and a recording of all that it renders. There is one at a time.
 */
#pragma once

#include "mix/mixer.h"
#include "support/measure.h"
#include "support/test.h"

enum { RATE = 48000, BLOCK = 128, CROSSFADE_BLOCKS = 16 };

/* With a NULL panner, the mixer is stereo. It begins with only the master. */
struct mixer *fixture_open(const struct panner *panner);
int fixture_close(void **state);
#define MIX_TEST(name) cmocka_unit_test_teardown(name, fixture_close)

/* Makes a graph of these buses and the master, at a gain of 1, and lets it take over. */
void fixture_set_buses(const struct bus_spec *buses, uint32_t count, bool has_room_reverb);

/* Puts the listener in a room. The graph must have been made with a room reverb. */
void fixture_set_room(struct room_preset preset);

/* Returns a mono clip of a cosine, so that 0 Hz gives a constant. */
const struct clip *tone_clip(double hz, float amplitude, uint32_t frames);

/* These params pan hard left, so that the first channel has the clip's own level. */
struct voice_params params_at(float gain);

struct destinations to_bus(uint32_t id);

/* Starts the clip on the next block. With a submix, the destinations are ignored. */
struct voice *start_voice(const struct clip *clip, uint32_t passes, double speed,
                          struct destinations destinations, struct submix *submix);

/* Counts the voices and submixes that the mixer still has. */
extern uint32_t fixture_users;

void render_until(double seconds);

/* Returns one channel between two times, with the limiter's delay taken out. */
struct signal heard(uint32_t channel, double from, double to);
float sample_at(uint32_t channel, uint32_t frame);

/* Returns the largest difference between neighbouring samples, which shows a click in a constant.
 */
double largest_step(struct signal signal);
