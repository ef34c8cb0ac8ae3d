/* Asks about files by their paths: what they are, where they really lie, and whether two paths
 * lead to one file. ISO C's rename() and remove() serve as they are. */
#pragma once

#include <limits.h> /* PATH_MAX */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

enum file_type { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_LINK, FILE_PIPE, FILE_OTHER };

struct file_status {
    enum file_type type;
    uint32_t mode;            /* The system's bits for the type and the permissions. */
    uint64_t device, inode;   /* The pair identifies the file. */
    uint64_t size;            /* In bytes. */
    struct timespec modified; /* When the contents last changed. A user can set this. */
    struct timespec changed;  /* When the contents or the status last changed. */
};

/* On failure the status is all zeroes, its type is FILE_MISSING, and errno is set. */
struct file_status file_status(const char *path);
/* Describes a link itself, where file_status() describes its target. */
struct file_status file_link_status(const char *path);
struct file_status file_descriptor_status(int descriptor);

/* Each returns false, with errno set, if the file is missing or this process lacks the right. */
bool file_is_readable(const char *path);
bool file_is_writable(const char *path);
bool file_is_executable(const char *path);

/* Reads a link's target, without a terminator. Returns its length, or -1 with errno set, to EINVAL
 * if the file is no link. */
int file_read_link(const char *path, char target[PATH_MAX]);

/* Finds the absolute path, free of links, of a file that exists. Sets errno on failure. */
bool file_real_path(const char *path, char real[PATH_MAX]);

/* Finds the real path of the file that opening `path` would reach or create. Returns false, with
 * errno set, if its folder cannot be reached. */
bool file_resolve(const char *path, char real[PATH_MAX]);

/* Two paths at which there is nothing yet are the same if they would create the same file. */
bool file_is_same(const char *a, const char *b);
bool file_is_open_as(const char *path, int descriptor);

/* Matches a name against a shell's pattern. Any wildcard may match a leading dot. */
bool file_name_matches(const char *pattern, const char *name);
/* Matches as a shell does: only a dot in the pattern matches a leading dot. */
bool file_name_matches_visibly(const char *pattern, const char *name);
