#include "mix/mixer.h"

bool mixer_init(struct mixer *mixer, struct arena *arena, const struct mixer_options *options)
{
    struct mix_format *format = &mixer->format;
    *format = (struct mix_format){.kernels = options->kernels,
                                  .panner = options->panner,
                                  .rate = options->rate,
                                  .block = options->block,
                                  .channels = options->panner->channels,
                                  .lfe = options->panner->lfe,
                                  .crossfade_blocks = options->crossfade_blocks};
    filter_setup_init(&format->filters, format->kernels, format->rate, format->block);
    voices_init(&mixer->voices, arena, format, options->voices);
    list_init(&mixer->submixes);
    voice_renderer_init(&mixer->renderer, arena, format);
    mixer->resampler = mixer->high_resampler = resampler_create(format->kernels, QUALITY_HIGH);
    mixer->fast_resampler = resampler_create(format->kernels, QUALITY_FAST);
    mixer->limiter = limiter_create(format->rate, format->channels, INFINITY);
    return mixer->high_resampler && mixer->fast_resampler && mixer->limiter;
}

void mixer_free(struct mixer *mixer)
{
    resampler_free(mixer->high_resampler);
    resampler_free(mixer->fast_resampler);
    limiter_free(mixer->limiter);
}

void mixer_set_quality(struct mixer *mixer, enum quality quality)
{
    mixer->resampler = quality == QUALITY_FAST ? mixer->fast_resampler : mixer->high_resampler;
}

void mixer_set_graph(struct mixer *mixer, struct bus_graph *graph)
{
    for (uint32_t id = 0; mixer->graph && id < mixer->graph->count; id++)
        graph->outputs[id].peak = mixer->graph->outputs[id].peak;
    mixer->graph = graph;
    LIST_EACH(struct voice, voice, &mixer->voices.all, link)
        destinations_move(&voice->destinations, graph);
    LIST_EACH(struct submix, submix, &mixer->submixes, link)
        destinations_move(&submix->destinations, graph);
}

void mixer_switch_headphones(struct mixer *mixer, struct headphones *headphones, bool is_on)
{
    mixer->headphones = headphones;
    mixer->voices.headphone_lanes = &headphones->lanes;
    headphones_switch(headphones, is_on, mixer->frame == 0);
}

bool mixer_is_on_headphones(const struct mixer *mixer)
{
    return mixer->headphones && mixer->headphones->share.target > 0;
}

void mixer_render(struct mixer *mixer, const struct room_requests *rooms, float *out)
{
    struct headphones *headphones =
        headphones_are_heard(mixer->headphones) ? mixer->headphones : NULL;
    struct ramp share = headphones ? headphones->share : (struct ramp){0};
    mixer->graph->effect_context.stereo = (struct stereo_share){share.gain, ramp_next(&share)};

    bus_graph_begin_rooms(mixer->graph, rooms, !mixer->graph->outputs[MIX_MASTER].is_sounding);
    voices_update_released(&mixer->voices, mixer->resampler, mixer->frame);
    voice_renderer_run(&mixer->renderer, &mixer->voices.all, mixer->resampler, mixer->graph,
                       headphones, mixer->frame);
    submixes_render(&mixer->submixes, mixer->graph);
    bus_graph_render_rooms(mixer->graph);
    const float *master = bus_graph_render(mixer->graph, mixer->frame);
    if (headphones)
        headphones_end_block(headphones, &mixer->voices, &mixer->graph->outputs[MIX_MASTER]);
    limiter_run(mixer->limiter, master, out, mixer->format.block);
    mixer->frame += mixer->format.block;
}
