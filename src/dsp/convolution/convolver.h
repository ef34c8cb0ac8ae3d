/* Convolves each channel of a signal with a response, without delay, and at much the same cost in
 * every block. The LFE channel comes out silent. */
#pragma once

#include "dsp/convolution/response.h"

struct convolver;

/* These two are not for the audio thread. The convolver takes any response of that format with up
 * to `longest_frames`. It lies at the start of the memory, which is aligned to DSP_ALIGN and must
 * not move, and it owns nothing else. The size is a multiple of DSP_ALIGN. */
size_t convolver_size(const struct effect_format *format, uint32_t longest_frames);
struct convolver *convolver_init(void *memory, const struct effect_format *format,
                                 uint32_t longest_frames);

/* Makes the convolver silent, in constant time. It borrows the response, which only convolver_run()
 * reads after this. */
void convolver_start(struct convolver *convolver, const struct convolution_response *response);

/* Replaces one block of planar samples with the wet sound. The convolver must have been started. */
void convolver_run(struct convolver *convolver, float *samples);

/* Returns whether silence from now on would still give sound. */
bool convolver_rings(const struct convolver *convolver);
