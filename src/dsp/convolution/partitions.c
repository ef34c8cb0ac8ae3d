#include "dsp/convolution/partitions.h"

#include <math.h>

#include "base/macros.h"

/* The longest partitions last at least a second divided by this. For responses of a few seconds,
 * longer ones would cost more in transforms than they save in products. */
enum { LONGEST_A_SECOND = 12 };

/* From one level to the next, partitions double in size up to this many times. */
#define MOST_DOUBLINGS 4.0

/* Returns the number of sizes. Each is the most whole blocks that fit in a power of two. */
static uint32_t choose_sizes(const struct effect_format *format, uint32_t *sizes)
{
    uint32_t shortest = fft_shape_for(format->frames).bins;
    uint32_t longest = MAX(fft_shape_for(format->rate / LONGEST_A_SECOND).bins, 4 * shortest);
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
            .shape = fft_shape_for(sizes[i])};
    }
    return partitioning;
}
