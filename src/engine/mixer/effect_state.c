#include "engine/mixer/effect_state.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "dsp/simd/kernels.h"

struct shared_state {
    _Atomic uint32_t references;
    _Alignas(DSP_ALIGN) char bytes[];
};

void *effect_state_create(const struct effect_type *type, const struct effect_format *format,
                          const struct arena *arena)
{
    size_t size = sizeof(struct shared_state) + (type->size(format) / DSP_ALIGN + 1) * DSP_ALIGN;
    struct shared_state *state = aligned_alloc(DSP_ALIGN, size);
    if (!state)
        longjmp(*arena->on_exhaustion, 1);
    memset(state, 0, size);
    atomic_init(&state->references, 1);
    type->start(state->bytes, format);
    return state->bytes;
}

void *effect_state_share(void *state)
{
    atomic_fetch_add(&CONTAINER_OF(state, struct shared_state, bytes)->references, 1);
    return state;
}

void effect_state_free(void *state)
{
    struct shared_state *shared = state ? CONTAINER_OF(state, struct shared_state, bytes) : NULL;
    if (shared && atomic_fetch_sub(&shared->references, 1) == 1)
        free(shared);
}
