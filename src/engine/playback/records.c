#include "engine/playback/records.h"

struct voice_record *listing_add_play(struct listing *listing, const struct play *play)
{
    const struct engine_clock *clock = &play->world->clock;
    if (listing->count == listing->capacity)
        return NULL;
    struct voice_record *record = &listing->records[listing->count++];
    record->model = play->version->model;
    record->play = play_key(play);
    record->def = play->event;
    record->emitter = play_emitter_handle(play);
    record->voices = play->claim.clips;
    record->priority = (uint8_t)play_priority(play);
    record->age = (float)(clock->now - play->clock.posted_at) / (float)clock->rate;
    return record;
}

void record_describe_path(struct voice_record *record, const struct node *node)
{
    record->depth = node->depth;
    for (; node->parent->parent; node = node->parent) {
        if (!node->parent->gated && node->parent->depth < MAX_LISTED_DEPTH)
            record->path[node->parent->depth] = node->index;
        record->fading |= node->is_stopping;
    }
    record->fading |= node->is_stopping || node->parent->is_stopping;
}

void play_explain_buses(const struct play *play, struct properties *properties)
{
    struct buses *buses = &play->world->buses;
    bool is_solo_muted = play->bus->is_solo_muted;
    for (const struct bus *bus = play->bus; bus; bus = bus->parent) {
        struct properties of_bus = bus_properties(buses, bus, properties->explanation);
        properties_add_gain(&of_bus, bus->in_mixer->to_parent.target, CAUSE_BUS, bus->def->id);
        properties->gain = MIN(properties->gain * properties_gain(&of_bus), GAIN_MAX);
    }
    for (uint32_t id = 0; is_solo_muted && id < buses->table->count; id++) {
        if (bus_of(buses, id)->solo)
            properties_add_gain(properties, 0, CAUSE_SOLO, id);
    }
}
