#include "assets/decoders/vorbis_setup.h"

#include <math.h>

static int bits_to_hold(long number)
{
    int bits = 0;
    for (; number > 0; number >>= 1)
        bits++;
    return bits;
}

static void skip_code_lengths(oggpack_buffer *bits, long entries)
{
    enum { LENGTH_BITS = 5 };
    bool is_ordered = oggpack_read(bits, 1);
    if (is_ordered) {
        oggpack_adv(bits, LENGTH_BITS);
        for (long run = 0; entries > 0 && run >= 0; entries -= run)
            run = oggpack_read(bits, bits_to_hold(entries));
        return;
    }
    bool is_sparse = oggpack_read(bits, 1);
    for (long i = 0; i < entries; i++) {
        if (!is_sparse || oggpack_read(bits, 1))
            oggpack_adv(bits, LENGTH_BITS);
    }
}

/* The layout is that of section 3.2.1 of the Vorbis I specification. */
bool vorbis_setup_has_empty_vectors(const ogg_packet *setup)
{
    enum { SIGNATURE_BITS = 56, SYNC_BITS = 24, RANGE_BITS = 64, LATTICE = 1 };
    oggpack_buffer bits;
    oggpack_readinit(&bits, setup->packet, (int)setup->bytes);
    oggpack_adv(&bits, SIGNATURE_BITS);
    for (long books = oggpack_read(&bits, 8) + 1; books > 0; books--) {
        oggpack_adv(&bits, SYNC_BITS);
        long dimensions = oggpack_read(&bits, 16), entries = oggpack_read(&bits, 24);
        skip_code_lengths(&bits, entries);
        long lookup = oggpack_read(&bits, 4);
        if (lookup <= 0)
            continue;
        if (dimensions == 0)
            return true;
        oggpack_adv(&bits, RANGE_BITS);
        long value_bits = oggpack_read(&bits, 4) + 1;
        /* The half keeps an exact root from being rounded down. */
        double values = lookup == LATTICE
                            ? floor(pow((double)entries + 0.5, 1 / (double)dimensions))
                            : (double)entries * (double)dimensions;
        oggpack_adv(&bits, 1 + (int)fmin(values * (double)value_bits, 1 << 30));
    }
    return false;
}

bool vorbis_setup_build(vorbis_info *info)
{
    vorbis_dsp_state state;
    if (vorbis_synthesis_init(&state, info) != 0)
        return false;
    vorbis_dsp_clear(&state);
    return true;
}
