#include "os/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

enum { LINK_BYTES = 32 };

#define ACCESS_LIST "system.posix_acl_access"

static const char *link_to(int descriptor, char link[LINK_BYTES])
{
    snprintf(link, LINK_BYTES, "/proc/self/fd/%d", descriptor);
    return link;
}

/* mkstemp() is not used, because it would make the file private. */
static bool name_temporary(struct replacement *replacement, const char *folder)
{
    static atomic_uint count;
    return snprintf(replacement->temporary, PATH_MAX, "%s.foleyd-%d-%lld-%u.tmp", folder,
                    (int)getpid(), (long long)time(NULL), count++) < PATH_MAX;
}

/* Some file systems, such as FAT and NFS, cannot hold a file that has no name. */
static int create(struct replacement *replacement, const char *folder)
{
    char link[LINK_BYTES];
    int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor >= 0 && access(link_to(descriptor, link), F_OK) == 0)
        return descriptor;
    if (descriptor >= 0)
        close(descriptor);
    replacement->has_name = true;
    return open(replacement->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
}

/* Only the superuser can give a file away, but a member of its group can keep that. */
static bool take_permissions(int descriptor, const struct stat *old)
{
    bool has_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                     fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    return fchmod(descriptor, old->st_mode & 0777) == 0 && has_group;
}

/* These vouch for the old contents, or give them privileges. */
static bool belongs_to_contents(const char *name)
{
    return strcmp(name, "security.ima") == 0 || strcmp(name, "security.evm") == 0 ||
           strcmp(name, "security.capability") == 0;
}

/* Returns 0 or an errno. Only the access list must be kept: the mode's group bits are its mask, and
 * without it they would be the group's own rights. */
static int take_attributes(int descriptor, const char *path)
{
    char *names = malloc(XATTR_LIST_MAX + XATTR_SIZE_MAX);
    if (!names)
        return ENOMEM;
    char *value = names + XATTR_LIST_MAX;
    int error = 0;
    fremovexattr(descriptor, ACCESS_LIST); /* The folder may have handed one down. */
    ssize_t end = llistxattr(path, names, XATTR_LIST_MAX);
    for (ssize_t at = 0; at < end; at += (ssize_t)strlen(names + at) + 1) {
        const char *name = names + at;
        if (belongs_to_contents(name))
            continue;
        ssize_t size = lgetxattr(path, name, value, XATTR_SIZE_MAX);
        bool is_kept = size >= 0 && fsetxattr(descriptor, name, value, (size_t)size, 0) == 0;
        if (!is_kept && strcmp(name, ACCESS_LIST) == 0)
            error = errno;
    }
    free(names);
    return error;
}

int replacement_begin(struct replacement *replacement, const char *path)
{
    replacement->has_name = false;
    if (snprintf(replacement->path, PATH_MAX, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;
    char folder[PATH_MAX];
    memcpy(folder, replacement->path, sizeof folder);
    strrchr(folder, '/')[1] = '\0';
    if (!name_temporary(replacement, folder))
        return ENAMETOOLONG;
    replacement->descriptor = create(replacement, folder);
    if (replacement->descriptor < 0)
        return errno;
    struct stat old;
    if (lstat(path, &old) != 0 || !S_ISREG(old.st_mode))
        return 0;
    int error = take_attributes(replacement->descriptor, path);
    if (error)
        replacement_cancel(replacement);
    else
        take_permissions(replacement->descriptor, &old);
    return error;
}

/* Returns the errno from before. */
static int give_up(struct replacement *replacement)
{
    int error = errno;
    replacement_cancel(replacement);
    return error;
}

int replacement_close(struct replacement *replacement)
{
    char link[LINK_BYTES];
    bool is_on_disk = fsync(replacement->descriptor) == 0;
    if (is_on_disk && !replacement->has_name)
        replacement->has_name = linkat(AT_FDCWD, link_to(replacement->descriptor, link), AT_FDCWD,
                                       replacement->temporary, AT_SYMLINK_FOLLOW) == 0;
    if (!is_on_disk || !replacement->has_name)
        return give_up(replacement);
    close(replacement->descriptor);
    replacement->descriptor = -1;
    return 0;
}

int replacement_commit(struct replacement *replacement)
{
    int error = replacement->descriptor < 0 ? 0 : replacement_close(replacement);
    if (error)
        return error;
    return rename(replacement->temporary, replacement->path) == 0 ? 0 : give_up(replacement);
}

void replacement_cancel(struct replacement *replacement)
{
    if (replacement->descriptor >= 0)
        close(replacement->descriptor);
    if (replacement->has_name)
        unlink(replacement->temporary);
}
