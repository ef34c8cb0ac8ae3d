#include "load/project/compile.h"

#include "load/events/classes.h"
#include "load/events/events.h"
#include "load/events/groups.h"
#include "load/events/summary.h"
#include "load/files/audio_names.h"
#include "load/mixing/buses.h"
#include "load/mixing/modulation.h"
#include "load/nodes/clips.h"
#include "load/nodes/nodes.h"
#include "load/project/banks.h"
#include "load/project/members.h"
#include "load/project/partial_load.h"
#include "load/project/project_file.h"
#include "load/project/project_folder.h"
#include "load/project/settings.h"
#include "load/project/subtitles.h"
#include "load/project/symbol_index.h"
#include "load/space/acoustics.h"
#include "load/space/attenuations.h"
#include "load/variables/variables.h"
#include "model/map.h"

static void declare_symbols(struct definitions *definitions, const struct input_file *file)
{
    struct loader *loader = definitions->loader;
    struct location whole_file = {.file = file};
    project_definitions_enforce(definitions);
    symbol_add(loader, SYMBOL_BUS, "master", whole_file);
    symbol_add(loader, SYMBOL_ZONE, "outside", whole_file);
    if (!file->path[0])
        project_folder_load(definitions, file);
    else if (is_audio_file_name(file->path))
        mistake(loader->yaml, whole_file,
                "this is a sound, not a project; name the folder that holds it");
    else
        project_file_load(definitions, file);
    definitions_declare_rest(definitions);
    banks_declare(definitions);
    symbols_publish(loader);
}

/* The members of families can be found only once the selectors in their paths are known. */
static void declare_members(struct definitions *definitions)
{
    members_declare(definitions);
    definitions_finish(definitions);
    banks_list_contents(definitions->loader);
}

static void read_events(struct loader *loader)
{
    attenuations_read(loader);
    sounds_read(loader);
    classes_read(loader);
    events_read(loader);
}

static void finish_events(struct loader *loader)
{
    /* A project with too many values is refused without opening its audio files. */
    if (loader->yaml->value_count <= MAX_PROJECT_VALUES)
        clips_finish(loader);
    summarise_events(loader);
}

/* Each reader may rely on those before it. */
static void read_sections(struct definitions *definitions, const struct input_file *file)
{
    struct loader *loader = definitions->loader;
    bool has_lines = file->path[0] != '\0';
    struct location start = {file, has_lines, has_lines};
    settings_read(loader, definitions_map(definitions, TOPIC_SETTING, start));
    variables_read(loader);
    declare_members(definitions);
    modulation_read(loader);
    buses_read(loader);
    groups_read(loader);
    read_events(loader);
    subtitles_read(definitions);

    size_t before = mistake_count(loader->yaml);
    acoustics_read_settings(loader, definitions_map(definitions, TOPIC_ACOUSTICS, start));
    acoustics_read_bus(loader, definitions_map(definitions, TOPIC_REVERB_BUS, start));
    acoustics_read(loader);
    acoustics_publish(loader, &(struct names){0});
    if (mistake_count(loader->yaml) == before && !loader->incomplete)
        banks_check_maps(loader);
}

const struct model *project_compile(struct definitions *definitions, const struct input_file *file)
{
    struct loader *loader = definitions->loader;
    if (!project_definitions_read(definitions))
        return NULL;
    declare_symbols(definitions, file);
    read_sections(definitions, file);
    finish_events(loader);
    if (mistake_count(loader->yaml) == 0)
        loader->files->record->index = symbol_index_build(definitions);
    else if (!banks_take_mistakes(loader))
        return NULL;
    events_publish(loader);
    return banks_load(loader);
}

static bool changes_map(const struct definitions *definitions)
{
    const struct statement *sent = definitions->sent.all.items;
    for (uint32_t i = 0; i < definitions->sent.all.count; i++) {
        if (sent[i].topic == SYMBOL_ZONE || sent[i].topic == SYMBOL_PORTAL)
            return true;
    }
    /* A zone has a copy of its preset. */
    return definitions->loader->tables[TABLE_PRESETS].names.count > 0;
}

const struct model *project_compile_part(struct definitions *definitions)
{
    struct loader *loader = definitions->loader;
    struct names touched = {0};
    if (!partial_load_declare(definitions, &touched))
        return NULL;
    read_events(loader);
    acoustics_read(loader);
    finish_events(loader);
    if (mistake_count(loader->yaml) > 0)
        return NULL;
    events_publish(loader);
    if (changes_map(definitions)) {
        struct bank_fault fault;
        acoustics_publish(loader, &touched);
        if (!map_build(loader->model, &fault))
            return NULL;
    }
    return model_retain(loader->model);
}
