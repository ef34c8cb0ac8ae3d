#include "load/music/tempo_reader.h"

#include "load/schema/schema.h"

/* A tempo with a mistake keeps this one, so that the times under it can still be checked. */
static const struct tempo_entry default_entry = {.beats = 4, .bpm = 120};

static void read_entry(struct yaml_context *yaml, const struct value *map,
                       const struct field *fields, struct tempo_entry *entry)
{
    schema_double(yaml, map, fields, "bpm", &entry->bpm);
    number_read_whole(yaml, value_get(map, "beats"), field_find(fields, "beats"), &entry->beats);
}

static void read_first_entry(struct yaml_context *yaml, const struct value *value,
                             struct tempo *tempo, struct tempo_entry *entry)
{
    *entry = default_entry;
    if (value->type != VALUE_MAP) {
        number_read(yaml, value, field_find(tempo_fields, "bpm"), &entry->bpm);
        return;
    }
    const struct schema_part parts[] = {
        {.fields = tempo_fields},
        {tempo_change_fields, .only_for = "a later entry of a tempo map"},
    };
    schema_read_parts(yaml, value, parts, COUNT_OF(parts));
    read_entry(yaml, value, tempo_fields, entry);
    number_read_whole(yaml, value_get(value, "bars"), field_find(tempo_fields, "bars"),
                      &tempo->bars);

    /* The pickup may be given in the tempo's own beats. */
    const struct tempo *above = yaml->tempo;
    yaml->tempo = tempo;
    schema_double(yaml, value, tempo_fields, "offset", &tempo->offset);
    yaml->tempo = above;
}

/* Returns false if the entry has no place in the map. */
static bool read_later_entry(struct yaml_context *yaml, const struct value *map,
                             const struct tempo *tempo, struct tempo_entry *entry)
{
    const struct schema_part parts[] = {
        {.fields = tempo_change_fields},
        {tempo_fields, .only_for = "the first entry of a tempo map"},
    };
    const struct tempo_entry *before = entry - 1;
    const struct value *written = value_get(map, "bar");
    uint32_t bar = 0;
    *entry = *before;
    if (map->is_null)
        value_refuse(yaml, map, "an entry, as in {bar: 9, bpm: 170}");
    else
        schema_read_parts(yaml, map, parts, COUNT_OF(parts));
    read_entry(yaml, map, tempo_change_fields, entry);
    if (!number_read_whole(yaml, written, field_find(tempo_change_fields, "bar"), &bar))
        return false;
    entry->bar = bar - 1;
    if (entry->bar <= before->bar) {
        mistake(yaml, written->location, "the bars of a tempo map must rise, but %u follows %u",
                bar, before->bar + 1);
        return false;
    }
    if (tempo->bars > 0 && bar > tempo->bars)
        warning(yaml, written->location, "bar %u is in the tail, since there are only %u bars", bar,
                tempo->bars);
    tempo_entry_place(entry, before);
    return true;
}

const struct tempo *tempo_read(struct loader *loader, const struct value *value)
{
    uint32_t count = value_item_count(value);
    if (value_is(value, VALUE_LIST) && count == 0)
        mistake(loader->yaml, value->location, "a tempo map needs at least one entry");
    if (count == 0)
        return NULL;
    struct tempo_entry *entries = MODEL_NEW(loader, struct tempo_entry, count);
    struct tempo *tempo = MODEL_NEW(loader, struct tempo, 1);
    *tempo = (struct tempo){entries, .count = 1};
    read_first_entry(loader->yaml, value_item(value, 0), tempo, entries);
    for (uint32_t i = 1; i < count; i++)
        tempo->count +=
            read_later_entry(loader->yaml, value_item(value, i), tempo, &entries[tempo->count]);
    return tempo;
}

/* Places */

bool place_read_end(struct yaml_context *yaml, const struct value *length,
                    const struct field *field, double from, double *seconds)
{
    const struct tempo *tempo = yaml->tempo;
    struct written_time time;
    double plain = 0;
    if (!number_read(yaml, length, field, &plain))
        return false;
    *seconds = tempo && number_is_musical(length, &time) && time.count > 0
                   ? tempo->offset + tempo_seconds_after(tempo, from - tempo->offset, time)
                   : from + plain;
    return true;
}

bool place_read(struct yaml_context *yaml, const struct value *value, const struct field *field,
                double *seconds)
{
    bool is_from_bar_1 = yaml->tempo && number_is_musical(value, NULL);
    return place_read_end(yaml, value, field, is_from_bar_1 ? yaml->tempo->offset : 0, seconds);
}
