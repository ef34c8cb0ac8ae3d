#include "load/reuse.h"

#include "load/cache.h"

bool reuse_suits(const struct clip *clip, struct clip_stamp stamp, const struct clip_file *file)
{
    bool wants_stream = file->streaming == STREAM_ALWAYS ||
                        (file->streaming == STREAM_IF_LONG && clip_is_long(clip));
    if (!clip->stream)
        return !wants_stream || stamp.cache_failed;
    return wants_stream && cache_has_pins(clip, file->entry_points);
}

const struct clip *reuse_previous(struct loader *loader, struct clip_file *file)
{
    const struct model *previous = loader->options->previous;
    const struct clip *clip = previous ? model_definition(previous, NAMES_CLIP, file->id) : NULL;
    if (!clip || !previous->origin)
        return NULL;
    struct clip_stamp stamp = ((struct clip_stamp *)previous->origin->stamps.items)[file->id];
    if (!origin_in_place_of_disk(loader) && !stamp_holds(&stamp.file, file->path)) {
        file->has_changed = stamp.file.content != 0;
        return NULL;
    }
    if (!reuse_suits(clip, stamp, file))
        return NULL;
    file->stamp = stamp;
    return clip;
}
