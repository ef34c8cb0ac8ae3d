#include "assets/clip.h"

#include <stdlib.h>
#include <string.h>

struct clip *clip_create(uint32_t id, const char *name, const char *path,
                         const struct audio_info *info, bool is_streamed)
{
    uint32_t page_frames = is_streamed ? PAGE_FRAMES : info->frames;
    uint32_t page_count = (info->frames - 1) / page_frames + 1;
    size_t name_size = strlen(name) + 1, path_size = strlen(path) + 1;
    struct clip *clip =
        calloc(1, sizeof *clip + page_count * sizeof *clip->pages + name_size + path_size);
    if (!clip)
        return NULL;
    char *texts = (char *)(clip->pages + page_count);
    clip->id = id;
    clip->rate = info->rate;
    clip->channels = info->channels;
    clip->frames = info->frames;
    clip->loop_first = info->loop_first;
    clip->loop_end = info->loop_end;
    clip->page_frames = page_frames;
    clip->is_streamed = is_streamed;
    memcpy(clip->speakers, info->speakers, sizeof clip->speakers);
    clip->name = memcpy(texts, name, name_size);
    clip->path = memcpy(texts + name_size, path, path_size);
    atomic_init(&clip->references, 1);
    for (uint32_t i = 0; i < page_count; i++)
        clip->pages[i] = (struct page){
            .wanted_at = PAGE_UNWANTED, .late_in = -1, .reported_in = -1, .clip = clip};
    return clip;
}

struct audio_info clip_info(const struct clip *clip)
{
    struct audio_info info = {clip->rate,
                              clip->channels,
                              clip->frames,
                              clip->loop_first,
                              .loop_end = clip->loop_end,
                              .has_cues = clip->cues.count > 0};
    memcpy(info.speakers, clip->speakers, sizeof info.speakers);
    return info;
}

const struct clip *clip_retain(const struct clip *clip)
{
    atomic_fetch_add(&((struct clip *)clip)->references, 1);
    return clip;
}

void clip_release(const struct clip *clip)
{
    struct clip *own = (struct clip *)clip;
    if (!own || atomic_fetch_sub(&own->references, 1) > 1)
        return;
    free(own->cues.items);
    free(own);
}
