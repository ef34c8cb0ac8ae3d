#include "assets/decoders/ogg_reader.h"

enum { GROUP_PAGES = 4 };

void ogg_reader_start(struct ogg_reader *self, const struct ogg_codec *codec, int serial)
{
    self->codec = codec;
    self->index = (struct ogg_index){.packet_frames = codec->packet_frames, .context = self};
    ogg_index_start(&self->index, &self->input, serial);
    self->position = self->index.lost_frames;
    self->reader.group_pages = self->index.has_early_start ? 0 : GROUP_PAGES;
}

void ogg_reader_finish(struct ogg_reader *self)
{
    ogg_index_finish(&self->index);
}

void ogg_reader_probe(struct ogg_reader *self, int64_t frames, struct probe *probe)
{
    probe->needs_measuring = self->index.has_early_start || ogg_index_drifts(&self->index);
    probe->frames = probe->needs_measuring ? 0 : MIN(frames, UINT32_MAX) + self->index.lost_frames;
    if (ogg_is_truncated(&self->input, (int)self->index.stream.serialno))
        probe->ending = FLAW_TRUNCATED;
}

static bool resume(struct ogg_reader *self, const struct ogg_point *point)
{
    int64_t position = self->codec->resume(self, point->offset);
    if (position < 0 || position > INT32_MAX)
        return false;
    self->resumed_at = point->offset;
    self->position = self->index.lost_frames + (point->offset > 0 ? position + point->drift : 0);
    return true;
}

bool ogg_reader_decode(struct reader *reader, struct block *block)
{
    struct ogg_reader *self = (struct ogg_reader *)reader;
    long frames = self->codec->read(self, block);
    /* libvorbisfile takes a late start for a hole. */
    if (frames < 0 && self->index.has_late_start && self->position == self->index.lost_frames)
        frames = self->codec->read(self, block);
    for (; frames < 0; frames = self->codec->read(self, block)) {
        block->flaw = FLAW_HOLE;
        const struct ogg_point *point = ogg_index_after_hole(&self->index, self->resumed_at);
        if (!point || !resume(self, point))
            return false;
    }
    block->first = self->position;
    block->frames = (uint32_t)frames;
    self->position += frames;
    return frames > 0;
}

bool ogg_reader_seek(struct reader *reader, int64_t frame)
{
    struct ogg_reader *self = (struct ogg_reader *)reader;
    const struct ogg_point *point = ogg_index_before(&self->index, frame - self->codec->pre_roll);
    return point ? resume(self, point) && self->position <= frame
                 : resume(self, &(struct ogg_point){0});
}
