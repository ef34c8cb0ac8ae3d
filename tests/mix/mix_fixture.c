#include "mix/mix_fixture.h"

#include <stdlib.h>

#include "base/units.h"
#include "mix/panning/speakers.h"

enum { MAX_GRAPHS = 4, MAX_CLIPS = 4, VOICES = 4, MAX_FRAMES = 2 * RATE, MAX_CHANNELS = 6 };

static struct fixture {
    struct arena arena;
    struct speaker_panner speakers;
    struct mixer mixer;
    struct bus_graph graphs[MAX_GRAPHS];
    const struct clip *clips[MAX_CLIPS];
    struct room_slots *room_slots;
    struct room_request room;
    uint32_t graph_count, clip_count;
    float output[MAX_FRAMES * MAX_CHANNELS];
} fixture;

uint32_t fixture_users;

struct mixer *fixture_open(const struct panner *panner)
{
    speaker_panner_init(&fixture.speakers, 2);
    struct mixer_options options = {.kernels = kernels_best(),
                                    .panner = panner ? panner : &fixture.speakers.panner,
                                    .rate = RATE,
                                    .block = BLOCK,
                                    .voices = VOICES,
                                    .crossfade_blocks = CROSSFADE_BLOCKS};
    assert_true(mixer_init(&fixture.mixer, &fixture.arena, &options));
    fixture_set_buses(NULL, 0, false);
    return &fixture.mixer;
}

int fixture_close(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < fixture.graph_count; i++)
        bus_graph_free(&fixture.graphs[i]);
    for (uint32_t i = 0; i < fixture.clip_count; i++) {
        free((float *)pages_find(clip_page(fixture.clips[i], 0)));
        clip_release(fixture.clips[i]);
    }
    room_slots_release(fixture.room_slots);
    mixer_free(&fixture.mixer);
    headphones_free(fixture.mixer.headphones);
    arena_free(&fixture.arena);
    memset(&fixture, 0, sizeof fixture);
    fixture_users = 0;
    return 0;
}

void fixture_set_buses(const struct bus_spec *buses, uint32_t count, bool has_room_reverb)
{
    static const struct bus_spec master = {.id = MIX_MASTER, .parent = NO_BUS};
    struct mixer *mixer = &fixture.mixer;
    struct bus_graph *before = mixer->graph, *graph = &fixture.graphs[fixture.graph_count++];
    bus_graph_begin(graph, &fixture.arena, &mixer->format, count + 1);
    for (uint32_t i = 0; i <= count; i++)
        bus_graph_add(graph, &fixture.arena, i < count ? &buses[i] : &master, before);
    bus_graph_finish(graph, &fixture.arena);
    if (has_room_reverb && !fixture.room_slots)
        fixture.room_slots =
            room_slots_create(&(struct room_slots_spec){.max_rooms = 1}, &mixer->format);
    if (fixture.room_slots)
        bus_graph_add_rooms(graph, &fixture.arena, fixture.room_slots, MIX_MASTER, before);

    for (uint32_t id = 0; id <= count; id++)
        mixer_bus_set(graph, &graph->buses[id], 1, LOWPASS_OFF, HIGHPASS_OFF, 0);
    mixer_set_graph(mixer, graph);
    if (before)
        bus_graph_take_over(graph, before);
}

void fixture_set_room(struct room_preset preset)
{
    fixture.room = (struct room_request){0, preset, room_path_within};
}

const struct clip *tone_clip(double hz, float amplitude, uint32_t frames)
{
    float *samples = malloc(frames * sizeof *samples);
    for (uint32_t i = 0; i < frames; i++)
        samples[i] = amplitude * (float)cos(2 * PI * hz * i / RATE);
    struct audio_info info = {RATE, 1, frames, 0, frames, .speakers = {SPEAKER_CENTRE}};
    struct clip *clip = clip_create(0, "", "", &info, false);
    clip->pages[0].samples = samples;
    return fixture.clips[fixture.clip_count++] = clip;
}

struct voice_params params_at(float gain)
{
    return (struct voice_params){gain, LOWPASS_OFF, HIGHPASS_OFF, .panning.direction.right = -1};
}

struct destinations to_bus(uint32_t id)
{
    return destinations_of_bus(&fixture.mixer.graph->buses[id]);
}

struct voice *start_voice(const struct clip *clip, uint32_t passes, double speed,
                          struct destinations destinations, struct submix *submix)
{
    struct mixer *mixer = &fixture.mixer;
    struct track track = track_create(clip, 0, 0, clip->frames, passes);
    struct voice *voice =
        voice_start(&mixer->voices, &track, &destinations, submix, &fixture_users);
    if (voice) {
        struct voice_params params = params_at(1);
        playhead_start(&voice->playhead, 0, (double)mixer->frame, step_from_speed(speed));
        voice_set_params(&mixer->voices, voice, &params, 0);
    }
    return voice;
}

void render_until(double seconds)
{
    struct mixer *mixer = &fixture.mixer;
    assert_true(seconds * RATE + BLOCK <= MAX_FRAMES);
    while ((double)mixer->frame < seconds * RATE)
        mixer_render(mixer, &(struct room_requests){&fixture.room, fixture.room.preset.wet > 0, 0},
                     fixture.output + mixer->frame * mixer->format.channels);
}

struct signal heard(uint32_t channel, double from, double to)
{
    size_t first = (size_t)lround(from * RATE) + limiter_delay(RATE);
    size_t count = (size_t)lround((to - from) * RATE), channels = fixture.mixer.format.channels;
    assert_true(first + count <= (size_t)fixture.mixer.frame);
    return (struct signal){fixture.output + first * channels + channel, count, channels, RATE};
}

float sample_at(uint32_t channel, uint32_t frame)
{
    return *heard(channel, (double)frame / RATE, (double)(frame + 1) / RATE).samples;
}

double largest_step(struct signal signal)
{
    double largest = 0;
    for (size_t i = 1; i < signal.count; i++) {
        const float *sample = signal.samples + i * signal.stride;
        largest = fmax(largest, fabsf(*sample - *(sample - signal.stride)));
    }
    return largest;
}
