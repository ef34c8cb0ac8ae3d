#include "assets/clip.h"

#include <stdlib.h>
#include <string.h>

struct clip *clip_create(uint32_t id, const char *name, const char *path,
                         const struct audio_info *info, bool is_streamed)
{
    uint32_t page_frames = is_streamed ? PAGE_FRAMES : info->frames;
    uint32_t page_count = (info->frames - 1) / page_frames + 1;
    /* The name is usually the end of the path, and then takes no room of its own. */
    size_t name_size = strlen(name) + 1, path_size = strlen(path) + 1;
    bool is_shared = name_size <= path_size && strcmp(path + path_size - name_size, name) == 0;
    size_t text_size = path_size + (is_shared ? 0 : name_size);
    struct clip *clip =
        calloc(1, sizeof *clip + page_count * sizeof *clip->pages + text_size + info->channels);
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
    clip->speakers = memcpy(texts + text_size, info->speakers, info->channels);
    clip->path = memcpy(texts, path, path_size);
    clip->name = memcpy(texts + text_size - name_size, name, name_size);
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
    memcpy(info.speakers, clip->speakers, clip->channels);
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
