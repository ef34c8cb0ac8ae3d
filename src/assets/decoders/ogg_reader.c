#include "assets/decoders/ogg_reader.h"

enum { GROUP_PAGES = 4 };

void ogg_reader_start(struct ogg_reader *self, const struct ogg_codec *codec, int serial)
{
    self->codec = codec;
    self->index = (struct ogg_index){.packet_frames = codec->packet_frames, .context = self};
    ogg_index_start(&self->index, &self->input, serial);
    self->reader.group_pages = self->index.has_early_start ? 0 : GROUP_PAGES;
}

void ogg_reader_finish(struct ogg_reader *self)
{
    ogg_index_finish(&self->index);
}

void ogg_reader_probe(const struct ogg_reader *self, int64_t frames, struct probe *probe)
{
    probe->needs_measuring = self->index.has_early_start;
    probe->frames = probe->needs_measuring ? 0 : frames;
    if (ogg_is_truncated(&self->input, (int)self->index.stream.serialno))
        probe->ending = FLAW_TRUNCATED;
}

static bool resume(struct ogg_reader *self, const struct ogg_point *point)
{
    int64_t position = self->codec->resume(self, point->offset);
    if (position < 0 || position > INT32_MAX)
        return false;
    self->resumed_at = point->offset;
    self->position = point->offset > 0 ? position + point->drift : 0;
    return true;
}

bool ogg_reader_decode(struct reader *reader, struct block *block)
{
    struct ogg_reader *self = (struct ogg_reader *)reader;
    if (self->position == 0 && self->index.has_lost_start)
        block->flaw = FLAW_HOLE;
    long frames;
    while ((frames = self->codec->read(self, block)) < 0) {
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
    return resume(self, point ? point : &(struct ogg_point){0}) && self->position <= frame;
}
