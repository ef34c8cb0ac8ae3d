#include "assets/decoders/parts.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "assets/decoders/format.h"
#include "assets/framing/id3.h"

/* Takes the first part off the front of `rest`. */
static bool take_part(struct input *rest, struct format *format, struct audio_problems *problems)
{
    if (!format_detect(rest, format, problems))
        return false;
    struct input all = format->input;
    int64_t end = format->decoder->find_end ? format->decoder->find_end(&all) : all.size;
    format->input = input_range(&all, 0, end);
    *rest = input_range(&all, id3_skip(&all, end), all.size);
    return true;
}

static bool measure(const struct format *format, struct probe *probe,
                    struct audio_problems *problems)
{
    struct reader *reader = format->decoder->open(&format->input, problems);
    if (!reader)
        return false;
    int64_t frames = 0;
    struct block block = {0};
    for (; frames <= INT32_MAX && format->decoder->decode(reader, &block);
         block = (struct block){0}) {
        if (block.rate != probe->rate || block.channels != probe->channels) {
            block.flaw = FLAW_NEW_FORMAT;
            break;
        }
        frames = MAX(frames, block.first + block.frames);
    }
    format->decoder->close(reader);
    if (block.flaw)
        probe->ending = block.flaw;
    else if (frames < probe->frames)
        probe->ending = FLAW_TRUNCATED;
    probe->frames = frames;
    return true;
}

static bool probe_next_part(struct input *rest, struct format *format, struct probe *probe,
                            struct audio_problems *problems)
{
    *probe = (struct probe){0};
    if (!take_part(rest, format, problems) ||
        !format->decoder->probe(&format->input, probe, problems))
        return false;
    if (probe->channels > CLIP_MAX_CHANNELS) {
        return problems_fail(problems, "it has %u channels; the most is %d", probe->channels,
                             CLIP_MAX_CHANNELS);
    }
    if (probe->rate == 0 || probe->rate > INT32_MAX)
        return problems_fail(problems, "it states no valid sample rate");
    if (format->loop.source != LOOP_NOT_STATED)
        probe->loop = format->loop;
    if (format->is_truncated && !probe->ending)
        probe->ending = FLAW_TRUNCATED;
    return !probe->needs_measuring || measure(format, probe, problems);
}

static bool add_part(struct parts *parts, struct part part, struct audio_problems *problems)
{
    bool is_full = (parts->count & (parts->count - 1)) == 0;
    if (is_full) {
        struct part *items = realloc(parts->items, MAX(1, (size_t)parts->count * 2) * sizeof part);
        if (!items)
            return problems_fail_with_errno(problems, ENOMEM);
        parts->items = items;
    }
    parts->items[parts->count++] = part;
    return true;
}

static void set_loop(struct audio_info *info, struct stated_loop loop,
                     struct audio_problems *problems)
{
    info->loop_end = info->frames;
    if (loop.source == LOOP_NOT_STATED)
        return;
    /* Some editors store the frame after the loop where a chunk's last frame belongs. */
    if (loop.end == LOOP_TO_THE_END ||
        (loop.source == LOOP_IN_CHUNK && loop.end == (int64_t)info->frames + 1))
        loop.end = info->frames;
    if (loop.first >= 0 && loop.first < loop.end && loop.end <= info->frames) {
        info->loop_first = (uint32_t)loop.first;
        info->loop_end = (uint32_t)loop.end;
    } else if (!problems->bad_loop[0]) {
        snprintf(problems->bad_loop, sizeof problems->bad_loop, "%s, so all of it loops",
                 loop.source == LOOP_IN_TAGS ? "has loop tags that do not fit it"
                                             : "stores a loop that does not fit it");
    }
}

bool parts_probe(const struct input *file, struct parts *parts, struct audio_info *info,
                 struct audio_problems *problems)
{
    struct input rest = *file;
    struct format format;
    struct probe probe;
    if (!probe_next_part(&rest, &format, &probe, problems))
        return false;
    *info = (struct audio_info){.rate = probe.rate, .channels = probe.channels};
    memcpy(info->speakers, probe.speakers, probe.channels);
    struct stated_loop loop = probe.loop;

    for (enum flaw flaw = FLAW_NONE; !flaw;) {
        if (probe.frames > INT32_MAX - info->frames)
            return problems_fail(problems, "it is longer than 2,147,483,647 frames");
        if (probe.frames > 0) {
            struct part part = {format.decoder, format.input, info->frames, (uint32_t)probe.frames};
            if (!add_part(parts, part, problems))
                return false;
            info->frames += part.frames;
        }
        problems_add_flaw(problems, probe.ending, info->frames, info->rate);
        if (rest.size == 0)
            break;
        struct audio_problems later = {0};
        if (!probe_next_part(&rest, &format, &probe, &later))
            flaw = FLAW_UNREAD_REST;
        else if (probe.rate != info->rate || probe.channels != info->channels)
            flaw = FLAW_NEW_FORMAT;
        if (later.ran_out_of_memory)
            return problems_fail_with_errno(problems, ENOMEM);
        problems_add_flaw(problems, flaw, info->frames, info->rate);
    }
    if (info->frames == 0)
        return problems_fail(problems, "it holds no audio");
    set_loop(info, loop, problems);
    return true;
}

bool parts_find(const struct input *file, struct parts *parts, const struct audio_info *info,
                struct audio_problems *problems)
{
    struct input rest = *file;
    struct format format;
    if (!take_part(&rest, &format, problems))
        return false;
    if (rest.size == 0)
        return add_part(parts, (struct part){format.decoder, format.input, 0, info->frames},
                        problems);
    struct audio_info again = {0};
    return parts_probe(file, parts, &again, problems) &&
           (again.frames == info->frames || problems_fail(problems, "it has changed"));
}
