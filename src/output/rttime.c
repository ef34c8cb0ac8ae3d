#include "output/rttime.h"

#include <sys/resource.h>

#include "base/macros.h"

void rttime_limit(uint64_t microseconds)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_RTTIME, &limit) != 0)
        return;
    limit.rlim_max = MIN(limit.rlim_max, microseconds);
    if (limit.rlim_max == RLIM_INFINITY)
        return;
    limit.rlim_cur = MIN(limit.rlim_cur, limit.rlim_max / 4 * 3);
    setrlimit(RLIMIT_RTTIME, &limit);
}

void rttime_keep_margin(void)
{
    rttime_limit(RLIM_INFINITY);
}
