#include "load/folders.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool folders_make(const char *folder, mode_t mode)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/", folder);
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = access(path, F_OK) == 0 || mkdir(path, mode) == 0 || errno == EEXIST;
        *slash = '/';
    }
    return made;
}
