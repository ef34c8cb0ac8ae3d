#include "support/scratch.h"

#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "support/test.h"

static char folder[64];

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type;
    return place->level > 0 ? remove(path) : 0;
}

void scratch_clear(void)
{
    if (folder[0])
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void remove_folder(void)
{
    scratch_clear();
    remove(folder);
}

const char *scratch_path(const char *name)
{
    static char paths[17][PATH_MAX];
    static unsigned turn;
    if (!folder[0]) {
        /* The folder is not under TMPDIR, as its path must be short enough for a Unix socket. */
        snprintf(folder, sizeof folder, "/tmp/foleyd-test-XXXXXX");
        assert_non_null(mkdtemp(folder));
        atexit(remove_folder);
    }
    char *path = paths[turn++ % 17];
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    return path;
}

const char *scratch_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *name, const char *text)
{
    return scratch_bytes(name, text, strlen(text));
}

const char *scratch_audio(const char *name, const float *interleaved, size_t frames,
                          uint32_t channels, uint32_t rate, int format)
{
    const char *path = scratch_path(name);
    SF_INFO info = {.samplerate = (int)rate, .channels = (int)channels};
    info.format = format ? format : SF_FORMAT_WAV | SF_FORMAT_FLOAT;
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    if (!file)
        fail_msg("%s: %s", name, sf_strerror(NULL));
    /* The Vorbis encoder takes stack in proportion to each write. */
    for (size_t at = 0; at < frames; at += 4096) {
        sf_count_t count = frames - at < 4096 ? (sf_count_t)(frames - at) : 4096;
        assert_int_equal(sf_writef_float(file, interleaved + at * channels, count), count);
    }
    assert_int_equal(sf_close(file), 0);
    return path;
}

size_t scratch_count(const char *pattern)
{
    glob_t found = {0};
    glob(scratch_path(pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}
