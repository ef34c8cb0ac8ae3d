#include "load/project/compile.h"

#include "load/events/classes.h"
#include "load/events/events.h"
#include "load/events/summary.h"
#include "load/files/audio_names.h"
#include "load/mixing/buses.h"
#include "load/mixing/modulation.h"
#include "load/nodes/clips.h"
#include "load/nodes/nodes.h"
#include "load/project/project_file.h"
#include "load/project/project_folder.h"
#include "load/project/settings.h"
#include "load/space/acoustics.h"
#include "load/space/attenuations.h"
#include "load/variables/variables.h"

static void declare_symbols(struct definitions *definitions, const struct input_file *file)
{
    struct loader *loader = definitions->loader;
    struct location whole_file = {.file = file};
    symbol_add(loader, SYMBOL_BUS, "master", whole_file);
    symbol_add(loader, SYMBOL_ZONE, "outside", whole_file);
    if (!file->path[0])
        project_folder_load(definitions, file);
    else if (is_audio_file_name(file->path))
        mistake(loader->yaml, whole_file,
                "this is a sound, not a project; name the folder that holds it");
    else
        project_file_load(definitions, file);
    definitions_finish(definitions);
    symbols_publish(loader);
}

/* Each reader may rely on those before it. */
static void read_sections(struct definitions *definitions, const struct input_file *file)
{
    struct loader *loader = definitions->loader;
    bool has_lines = file->path[0] != '\0';
    struct location start = {file, has_lines, has_lines};
    settings_read(loader, definitions_map(definitions, TOPIC_SETTING, start));
    variables_read(loader);
    modulation_read(loader);
    buses_read(loader);
    attenuations_read(loader);
    sounds_read(loader);
    classes_read(loader);
    events_read(loader);
    acoustics_read(loader, definitions_map(definitions, TOPIC_ACOUSTICS, start));
}

void project_compile(struct definitions *definitions, const struct input_file *file)
{
    struct loader *loader = definitions->loader;
    if (!project_definitions_load(definitions))
        return;
    declare_symbols(definitions, file);
    read_sections(definitions, file);
    /* A project with too many values is refused without decoding. */
    if (loader->yaml->value_count <= MAX_PROJECT_VALUES) {
        clips_decode(loader);
        clips_fit_nodes(loader);
    }
    summarise_events(loader);
}
