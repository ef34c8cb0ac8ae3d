#include "foleyd/progress.h"

#include <uv.h>

#include "os/descriptor.h"

enum { FIRST_DELAY_NS = 200000000, REDRAW_NS = 50000000 };

struct progress progress_begin(const char *step)
{
    bool is_seen = file_is_terminal(STANDARD_ERROR);
    return (struct progress){step, .due = is_seen ? uv_hrtime() + FIRST_DELAY_NS : UINT64_MAX};
}

void progress_show(void *context, size_t done, size_t total)
{
    struct progress *progress = context;
    if (uv_hrtime() < progress->due)
        return;
    progress->due = uv_hrtime() + REDRAW_NS;
    progress->is_shown = true;
    file_print(STANDARD_ERROR, "\rfoleyd: %s: %zu of %zu (%zu%%)", progress->step, done, total,
               total ? 100 * done / total : 100);
}

void progress_erase(struct progress *progress)
{
    if (progress->is_shown)
        file_print(STANDARD_ERROR, "\r\033[K");
    progress->is_shown = false;
}
