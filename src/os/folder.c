#include "os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct folder *folder_open(const char *path)
{
    return (struct folder *)opendir(path);
}

const char *folder_next(struct folder *folder, enum file_type *type)
{
    for (const struct dirent *entry; (entry = readdir((DIR *)folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        if (type)
            *type = entry->d_type == DT_REG   ? FILE_REGULAR
                    : entry->d_type == DT_DIR ? FILE_FOLDER
                                              : FILE_OTHER;
        return entry->d_name;
    }
    return NULL;
}

void folder_close(struct folder *folder)
{
    closedir((DIR *)folder);
}

bool folder_make(const char *path, unsigned permissions)
{
    char part[PATH_MAX];
    snprintf(part, sizeof part, "%s/", path);
    bool made = true;
    for (char *slash = strchr(part + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = access(part, F_OK) == 0 || mkdir(part, permissions) == 0 || errno == EEXIST;
        *slash = '/';
    }
    return made;
}

bool folder_current(char path[PATH_MAX])
{
    return getcwd(path, PATH_MAX) != NULL;
}
