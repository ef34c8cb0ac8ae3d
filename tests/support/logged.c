#include "support/logged.h"

#include <fcntl.h>
#include <unistd.h>

#include "support/process.h"
#include "support/scratch.h"

static int real_stderr;

void logged_begin(void)
{
    int file = creat(scratch_path("logged"), 0600);
    real_stderr = dup(STDERR_FILENO);
    dup2(file, STDERR_FILENO);
    close(file);
}

const char *logged_end(void)
{
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    return process_output(scratch_path("logged"));
}
