#include "dsp/convolution/partitions.h"

#include <math.h>

#include "base/macros.h"

/* The longest partitions last about this share of a second. Longer ones would save little, and one
 * transform would outweigh several blocks. */
enum { LONGEST_A_SECOND = 12 };

/* From one level to the next, partitions double in size up to this many times. */
#define MOST_DOUBLINGS 4.0

/* Returns the number of sizes. Each is the most whole blocks that fit in a power of two. */
static uint32_t choose_sizes(const struct effect_format *format, uint32_t *sizes)
{
    uint32_t shortest = fft_size_for(format->frames);
    uint32_t longest = MAX(fft_size_for(format->rate / LONGEST_A_SECOND), 4 * shortest);
    uint32_t doublings = (uint32_t)ilogb((double)longest / shortest);
    uint32_t steps = MIN((uint32_t)ceil(doublings / MOST_DOUBLINGS), MAX_PARTITION_LEVELS - 1);
    sizes[0] = format->frames;
    for (uint32_t i = 1; i <= steps; i++)
        sizes[i] = (shortest << (doublings * i / steps)) / format->frames * format->frames;
    return steps + 1;
}

/* The first frame of a segment waits for the segment's other blocks, and then for as many more
 * while the work is done. */
static uint32_t delay_of(const struct effect_format *format, uint32_t size)
{
    return 2 * (size - format->frames);
}

struct partitioning partitioning_for(const struct effect_format *format, uint32_t frames)
{
    struct partitioning partitioning = {0};
    uint32_t sizes[MAX_PARTITION_LEVELS], size_count = choose_sizes(format, sizes);
    for (uint32_t i = 0; i < size_count && delay_of(format, sizes[i]) < frames; i++) {
        uint32_t first = delay_of(format, sizes[i]);
        uint32_t end = i + 1 < size_count ? MIN(delay_of(format, sizes[i + 1]), frames) : frames;
        partitioning.levels[partitioning.count++] = (struct partition_level){
            sizes[i], first, end, .count = (end - first + sizes[i] - 1) / sizes[i],
            .groups = fft_size_for(sizes[i]) / GROUP_BINS + 1};
    }
    return partitioning;
}

/* The last bin is real, and has a group to itself. */
void spectrum_store(const struct fft *fft, struct bin_group *groups)
{
    const kiss_fft_cpx *bins = fft->spectrum;
    for (uint32_t i = 0; i < fft->bins / GROUP_BINS; i++, bins += GROUP_BINS, groups++) {
        struct bin_group group;
        for (int j = 0; j < GROUP_BINS; j++) {
            group.real[j] = bins[j].r;
            group.imaginary[j] = bins[j].i;
        }
        *groups = group;
    }
    *groups = (struct bin_group){.real = {bins->r}};
}

void spectrum_fetch(const struct fft *fft, const struct bin_group *groups)
{
    kiss_fft_cpx *bins = fft->spectrum;
    for (uint32_t i = 0; i < fft->bins / GROUP_BINS; i++, bins += GROUP_BINS, groups++) {
        struct bin_group group = *groups;
        for (int j = 0; j < GROUP_BINS; j++) {
            bins[j].r = group.real[j];
            bins[j].i = group.imaginary[j];
        }
    }
    *bins = (kiss_fft_cpx){groups->real[0], 0};
}
