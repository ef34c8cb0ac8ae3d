#include "mix/effect_state.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

_Static_assert((int)MIX_MAX_CHANNELS <= EFFECT_MAX_CHANNELS, "effects take every channel");

struct shared_state {
    _Atomic uint32_t references;
    const struct effect_type *type;
    _Alignas(DSP_ALIGN) char bytes[];
};

void *effect_state_create(const struct effect_type *type, const struct impulse *impulse,
                          const struct mix_format *format, const struct arena *arena)
{
    struct effect_format own = effect_format_of(format);
    size_t size = sizeof(struct shared_state) + (type->size(&own) / DSP_ALIGN + 1) * DSP_ALIGN;
    struct shared_state *state = aligned_alloc(DSP_ALIGN, size);
    if (!state)
        longjmp(*arena->on_exhaustion, 1);
    memset(state, 0, size);
    atomic_init(&state->references, 1);
    state->type = type;
    if (type->prepare)
        type->prepare(state->bytes, &own);
    if (type->load && !type->load(state->bytes, &own, impulse)) {
        free(state);
        longjmp(*arena->on_exhaustion, 1);
    }
    type->start(state->bytes, &own);
    return state->bytes;
}

void *effect_state_retain(void *state)
{
    atomic_fetch_add(&CONTAINER_OF(state, struct shared_state, bytes)->references, 1);
    return state;
}

void effect_state_release(void *state)
{
    struct shared_state *shared = state ? CONTAINER_OF(state, struct shared_state, bytes) : NULL;
    if (!shared || atomic_fetch_sub(&shared->references, 1) > 1)
        return;
    if (shared->type->unload)
        shared->type->unload(state);
    free(shared);
}
