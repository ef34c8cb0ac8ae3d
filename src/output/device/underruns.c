#include "output/device/underruns.h"

#include "os/clock.h"

#define REMEMBERED_FOR (10 * SECOND)

bool underruns_persist(struct underruns *underruns, uint32_t count, int64_t now)
{
    if (count == underruns->count)
        return false;
    underruns->count = count;
    int64_t *oldest = &underruns->when[underruns->burst_count % UNDERRUNS_TOLERATED];
    bool persists =
        underruns->burst_count++ >= UNDERRUNS_TOLERATED && now - *oldest < REMEMBERED_FOR;
    *oldest = now;
    return persists;
}
