/* Lays the decoders' blocks out on the probed length. Whatever no block covers is silent. */
#include "assets/decoders/audio_file.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "assets/decoders/cues.h"
#include "assets/decoders/parts.h"
#include "os/files.h"

/* A lossy encoder pads its last block, so this many frames beyond the length are no loss. */
enum { MOST_PADDING_FRAMES = 4608 };

struct audio_file {
    struct audio_info info;
    struct parts parts;
    int error;
    int64_t position; /* The next read begins at this frame of the file. */

    /* The remaining members describe the part that is being decoded, and count in its frames. */
    const struct part *part;
    struct reader *reader;
    int64_t origin; /* The reader was opened at this frame, or sought it. */
    struct block block;
    bool has_ended;
};

/* A failed read looks like a short file to a decoder, so it overrules what the decoder says. */
static bool check_reads(int error, struct audio_problems *problems)
{
    if (!error)
        return true;
    problems->fault[0] = '\0';
    return problems_fail_with_errno(problems, error);
}

static bool whole_input(int descriptor, const char *path, int *error, struct input *input,
                        struct audio_problems *problems)
{
    struct file_status status = file_descriptor_status(descriptor);
    *input = (struct input){
        .descriptor = descriptor, .size = (int64_t)status.size, .error = error, .path = path};
    if (status.type == FILE_MISSING)
        return problems_fail_with_errno(problems, errno);
    return status.size > 0 || problems_fail(problems, "it is empty");
}

bool audio_file_probe(int descriptor, const char *path, struct audio_info *info,
                      struct audio_problems *problems)
{
    int error = 0;
    struct input input;
    struct parts parts = {0};
    bool is_readable = whole_input(descriptor, path, &error, &input, problems) &&
                       parts_probe(&input, &parts, info, problems);
    free(parts.items);
    info->has_cues = is_readable && cues_exist(&input);
    return check_reads(error, problems) && is_readable;
}

bool audio_file_read_cues(int descriptor, uint32_t frames, struct cues *cues)
{
    int error = 0;
    struct input input;
    whole_input(descriptor, NULL, &error, &input, &(struct audio_problems){0});
    return cues_read(&input, frames, cues);
}

static void close_part(struct audio_file *file)
{
    if (file->reader)
        file->part->decoder->close(file->reader);
    file->reader = NULL;
    file->part = NULL;
}

static void start_at(struct audio_file *file, int64_t origin)
{
    file->origin = origin;
    file->block = (struct block){.first = origin};
    file->has_ended = false;
}

static bool open_part(struct audio_file *file, const struct part *part,
                      struct audio_problems *problems)
{
    close_part(file);
    file->reader = part->decoder->open(&part->input, problems);
    file->part = file->reader ? part : NULL;
    start_at(file, 0);
    return check_reads(file->error, problems) && file->reader;
}

struct audio_file *audio_file_open(int descriptor, const char *path, const struct audio_info *info,
                                   struct audio_problems *problems)
{
    struct audio_file *file = calloc(1, sizeof *file);
    if (!file) {
        problems_fail_with_errno(problems, ENOMEM);
        return NULL;
    }
    file->info = *info;
    struct input input;
    if (whole_input(descriptor, path, &file->error, &input, problems) &&
        parts_find(&input, &file->parts, info, problems) &&
        open_part(file, file->parts.items, problems))
        return file;
    check_reads(file->error, problems);
    audio_file_close(file);
    return NULL;
}

void audio_file_close(struct audio_file *file)
{
    if (!file)
        return;
    close_part(file);
    free(file->parts.items);
    free(file);
}

/* Returns NULL beyond the end of the file. */
static const struct part *part_at(const struct audio_file *file, int64_t frame)
{
    const struct part *part =
        file->part && file->part->first <= frame ? file->part : file->parts.items;
    for (; part < file->parts.items + file->parts.count; part++) {
        if (frame < part->first + part->frames)
            return part;
    }
    return NULL;
}

static int64_t block_end(const struct audio_file *file)
{
    return file->block.first + file->block.frames;
}

static void report(const struct audio_file *file, enum flaw flaw, int64_t frame,
                   struct audio_problems *problems)
{
    problems_add_flaw(problems, flaw, file->part->first + MIN(frame, file->part->frames),
                      file->info.rate);
}

static void decode_block(struct audio_file *file, struct audio_problems *problems)
{
    const struct part *part = file->part;
    int64_t expected = block_end(file);
    struct block block = {0};
    file->has_ended = !part->decoder->decode(file->reader, &block);
    if (file->has_ended) {
        if (!block.flaw && expected + part->decoder->length_tolerance < part->frames)
            block.flaw = FLAW_HOLE;
    } else if (block.rate != file->info.rate || block.channels != file->info.channels) {
        block.flaw = FLAW_NEW_FORMAT;
        file->has_ended = true;
    } else if (block.first > MAX(expected, 0)) {
        block.flaw = FLAW_HOLE;
    }
    report(file, block.flaw, expected, problems);
    file->block = file->has_ended ? (struct block){.first = expected} : block;
}

/* Looks for sound that the probed length leaves out. */
static void check_ending(struct audio_file *file, struct audio_problems *problems)
{
    while (!file->has_ended && block_end(file) <= file->part->frames + MOST_PADDING_FRAMES)
        decode_block(file, problems);
    if (!file->has_ended)
        report(file, FLAW_UNREAD_REST, file->part->frames, problems);
}

static float clamp(float sample, struct audio_problems *problems)
{
    if (fabsf(sample) <= CLIP_MAX_SAMPLE)
        return sample;
    problems->has_non_finite_samples |= !isfinite(sample);
    return isfinite(sample) ? copysignf(CLIP_MAX_SAMPLE, sample) : 0;
}

static void copy_frames(const struct block *block, size_t skipped, size_t count, float *samples,
                        size_t stride, struct audio_problems *problems)
{
    size_t step = block->planes ? 1 : block->channels;
    for (size_t channel = 0; channel < block->channels; channel++) {
        const float *from = block->planes ? block->planes[channel] : block->interleaved + channel;
        for (size_t i = 0; i < count; i++)
            samples[channel * stride + i] = clamp(from[(skipped + i) * step], problems);
    }
}

static void clear_frames(const struct audio_file *file, size_t count, float *samples, size_t stride)
{
    for (size_t channel = 0; channel < file->info.channels; channel++)
        memset(samples + channel * stride, 0, count * sizeof *samples);
}

/* Reads from the open part, up to the end of a block or of a hole. Returns the count of frames. */
static uint32_t read_some(struct audio_file *file, uint32_t most, float *samples, size_t stride,
                          struct audio_problems *problems)
{
    const struct block *block = &file->block;
    int64_t at = file->position - file->part->first, end = MIN(at + most, file->part->frames);
    while (!file->has_ended && block_end(file) <= at)
        decode_block(file, problems);
    if (file->has_ended || at < block->first) {
        end = file->has_ended ? end : MIN(end, block->first);
        clear_frames(file, (size_t)(end - at), samples, stride);
    } else {
        end = MIN(end, block_end(file));
        copy_frames(block, (size_t)(at - block->first), (size_t)(end - at), samples, stride,
                    problems);
    }
    if (end == file->part->frames)
        check_ending(file, problems);
    return (uint32_t)(end - at);
}

bool audio_file_read(struct audio_file *file, uint32_t count, float *samples, size_t stride,
                     struct audio_problems *problems)
{
    uint32_t done = 0;
    for (const struct part *part; done < count && (part = part_at(file, file->position));) {
        if (part != file->part && !open_part(file, part, problems))
            break;
        uint32_t frames = read_some(file, count - done, samples + done, stride, problems);
        file->position += frames;
        done += frames;
    }
    clear_frames(file, count - done, samples + done, stride);
    return check_reads(file->error, problems) && file->reader;
}

/* Readies the part's reader to reach a page from the start of the page's group. */
static bool prepare_page(struct audio_file *file, const struct part *part, uint32_t page,
                         struct audio_problems *problems)
{
    bool is_ahead = part != file->part || (int64_t)page * PAGE_FRAMES >= file->position;
    if (part != file->part && !open_part(file, part, problems))
        return false;
    uint32_t group = file->reader->group_pages;
    int64_t origin = group ? MAX((int64_t)(page - page % group) * PAGE_FRAMES - part->first, 0) : 0;
    if (is_ahead && origin == file->origin)
        return true;
    if (group && part->decoder->seek(file->reader, origin)) {
        start_at(file, origin);
        return true;
    }
    if (!open_part(file, part, problems))
        return false;
    file->origin = origin;
    return true;
}

bool audio_file_read_page(struct audio_file *file, uint32_t page, float *samples,
                          struct audio_problems *problems)
{
    int64_t first = (int64_t)page * PAGE_FRAMES;
    const struct part *part = part_at(file, first);
    if (part && !prepare_page(file, part, page, problems)) {
        clear_frames(file, PAGE_FRAMES, samples, PAGE_FRAMES);
        return false;
    }
    file->position = first;
    return audio_file_read(file, PAGE_FRAMES, samples, PAGE_FRAMES, problems);
}
