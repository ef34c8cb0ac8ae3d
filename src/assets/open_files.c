#include "assets/open_files.h"

#include <stdio.h>
#include <stdlib.h>

#include "assets/clip_file.h"
#include "assets/decoders/audio_file.h"
#include "base/macros.h"
#include "os/descriptor.h"
#include "os/resources.h"

/* This many streams keep their files although they are not playing. */
enum { IDLE_FILES = 32 };
/* Streams take no more than a quarter of the descriptors that the process may have. */
enum { DESCRIPTOR_SHARE = 4 };

struct open_file {
    struct list link;
    struct clip *clip;
    int descriptor;             /* This is -1 until the file has been opened. */
    struct audio_file *decoder; /* A decoder is large, so an idle file has none. */
    int64_t used_at;
    bool is_taken;
};

void open_files_init(struct open_files *files)
{
    uint64_t share = resources_descriptor_limit() / DESCRIPTOR_SHARE;
    *files = (struct open_files){.most = (uint32_t)MIN(share, (uint64_t)UINT32_MAX)};
    list_init(&files->all);
}

bool open_file_is_taken(const struct clip *clip)
{
    return clip->file && clip->file->is_taken;
}

struct open_file *open_files_take(struct open_files *files, struct clip *clip)
{
    if (!clip->file) {
        clip->file = malloc(sizeof *clip->file);
        if (!clip->file)
            return NULL;
        *clip->file = (struct open_file){.clip = clip, .descriptor = -1};
        list_init(&clip->file->link);
        files->count++;
    }
    list_remove(&clip->file->link);
    clip->file->is_taken = true;
    return clip->file;
}

static void free_decoder(struct open_file *file)
{
    if (file->decoder)
        audio_file_close(file->decoder);
    file->decoder = NULL;
}

static void close_descriptor(struct open_file *file)
{
    free_decoder(file);
    if (file->descriptor >= 0)
        file_close(file->descriptor);
    file->descriptor = -1;
}

void open_files_close(struct open_files *files, struct clip *clip)
{
    if (!clip->file)
        return;
    close_descriptor(clip->file);
    list_remove(&clip->file->link);
    free(clip->file);
    clip->file = NULL;
    files->count--;
}

/* The files of playing streams go last, and only if the process would run short of descriptors. */
static void close_surplus(struct open_files *files)
{
    uint32_t idle = 0;
    LIST_EACH(struct open_file, file, &files->all, link)
        idle += atomic_load(&file->clip->players) == 0;
    LIST_EACH(struct open_file, file, &files->all, link) {
        bool is_surplus = idle > IDLE_FILES || files->count > files->most;
        if (is_surplus && atomic_load(&file->clip->players) == 0) {
            open_files_close(files, file->clip);
            idle--;
        }
    }
    LIST_EACH(struct open_file, file, &files->all, link) {
        if (files->count > files->most)
            open_files_close(files, file->clip);
    }
}

void open_files_give_back(struct open_files *files, struct open_file *file, int64_t now)
{
    file->is_taken = false;
    file->used_at = now;
    list_append(&files->all, &file->link);
    if (file->descriptor < 0)
        open_files_close(files, file->clip);
    else if (files->count > MIN(files->most, (uint32_t)IDLE_FILES))
        close_surplus(files);
}

void open_files_trim(struct open_files *files, int64_t since)
{
    LIST_EACH(struct open_file, file, &files->all, link) {
        if (file->used_at < since)
            free_decoder(file);
    }
    close_surplus(files);
}

/* The project's timing is built on the clip's length. So a file that has been saved again since it
 * was probed will do only if that, and its format, are the same. */
static bool is_still_the_clip(const struct open_file *file, struct audio_problems *problems)
{
    const struct clip *clip = file->clip;
    struct audio_info info;
    if (stamp_status_holds(&clip->stamp, clip->path))
        return true;
    if (!audio_file_probe(file->descriptor, clip->path, &info, problems))
        return false;
    if (info.frames == clip->frames && info.rate == clip->rate && info.channels == clip->channels)
        return true;
    snprintf(problems->fault, sizeof problems->fault, "it has changed since the project was read");
    return false;
}

static bool open_decoder(struct open_file *file, struct audio_problems *problems)
{
    if (file->descriptor < 0) {
        bool is_missing = false;
        file->descriptor = clip_file_open(file->clip->path, problems, &is_missing);
        if (file->descriptor < 0 || !is_still_the_clip(file, problems)) {
            close_descriptor(file);
            return false;
        }
    }
    struct audio_info info = clip_info(file->clip);
    if (!file->decoder)
        file->decoder = audio_file_open(file->descriptor, file->clip->path, &info, problems);
    return file->decoder != NULL;
}

bool open_file_read(struct open_file *file, uint32_t page, float *samples,
                    struct audio_problems *problems)
{
    const struct clip *clip = file->clip;
    bool is_read = open_decoder(file, problems) &&
                   (clip->is_streamed ? audio_file_read_page(file->decoder, page, samples, problems)
                                      : audio_file_read(file->decoder, clip->frames, samples,
                                                        clip->frames, problems));
    if (!clip->is_streamed)
        close_descriptor(file);
    else if (!is_read)
        free_decoder(file);
    return is_read;
}
