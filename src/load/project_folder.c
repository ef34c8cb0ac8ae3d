/* Makes an event of each audio file below a folder, and of each family of numbered files. */
#include "load/project.h"

#include "base/text.h"
#include <ctype.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/text.h"
#include "load/clips.h"
#include "load/form.h"
#include "load/nodes.h"
#include "load/paths.h"

/* Of two files with one name, the earlier here is played. The last few are sounds that libsndfile
 * does not read, which deserve a warning more than silence. */
static const char *const extensions[] = {
    "wav", "wave", "bwf", "w64", "rf64", "aiff", "aif", "aifc", "caf", "flac", "au",  "snd", "voc",
    "paf", "8svx", "sph", "avr", "opus", "ogg",  "oga", "mp3",  "mp2", "m4a",  "aac", "wma",
};

struct sound {
    const char *path;
    const char *name;
    size_t rank; /* of its extension */
    struct place place;
    struct clip_file *file;
};

struct walk {
    struct loader *loader;
    struct place place; /* the project's */
    struct array sounds;
    /* Links wait until the real folders are done, so that a folder goes by its own name. */
    struct array folders, links; /* of const char * */
    struct names walked;
};

static struct place place_of(struct loader *loader, const char *path)
{
    return (struct place){.source = source_create(loader, path)};
}

/* Past the last rank if it has none of the extensions. */
static size_t rank_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    size_t rank = 0;
    while (rank < COUNT_OF(extensions) && (!dot || ascii_casecmp(dot + 1, extensions[rank]) != 0))
        rank++;
    return rank;
}

bool project_folder_takes(const char *name)
{
    return rank_of(name) < COUNT_OF(extensions);
}

static void take_file(struct walk *walk, const char *path)
{
    struct loader *loader = walk->loader;
    if (!project_folder_takes(path))
        return;

    const char *dot = strrchr(path, '.');
    struct place place = place_of(loader, path);
    const char *name = arena_text(&loader->scratch, path, (size_t)(dot - path));
    const char *fault = name_fault(name, strlen(name), true);
    if (fault)
        warning(loader, place, "left out, as its name %s", fault);
    else
        *SCRATCH_PUSH(loader, &walk->sounds, struct sound) =
            (struct sound){path, name, rank_of(path), place, clips_want(loader, path)};
}

static void take_entry(struct walk *walk, const char *path)
{
    struct loader *loader = walk->loader;
    const char *on_disk = path_on_disk(loader, path);
    sources_note_entry(loader, ANY_SOUND, path);
    struct stat status;
    if (stat(on_disk, &status) == 0 && S_ISDIR(status.st_mode)) {
        bool is_link = lstat(on_disk, &status) == 0 && S_ISLNK(status.st_mode);
        *SCRATCH_PUSH(loader, is_link ? &walk->links : &walk->folders, const char *) = path;
    } else if (ascii_ncasecmp(path, "foley.y", strlen("foley.y")) == 0) {
        warning(loader, place_of(loader, path),
                "left out, as only " PROJECT_FILE " is a folder's project file");
    } else {
        take_file(walk, path);
    }
}

static void take_folder(struct walk *walk, const char *path)
{
    struct loader *loader = walk->loader;
    if (!path_is_first_visit(loader, &walk->walked, path)) {
        warning(loader, place_of(loader, path),
                "left out, as it links to a folder that is in the project already");
        return;
    }
    struct listing listing = path_list(loader, path);
    if (listing.error && !path[0])
        mistake(loader, walk->place, "cannot read the folder: %s", strerror(listing.error));
    else if (listing.error)
        warning(loader, place_of(loader, path), "left out: %s", strerror(listing.error));
    if (!loader_count_values(loader, walk->place, listing.count))
        return;
    sources_note_listing(loader, path, ANY_SOUND);
    for (uint32_t i = 0; i < listing.count; i++) {
        if (listing.names[i][0] != '.')
            take_entry(walk, path_join(loader, path, listing.names[i]));
    }
}

static void take_all(struct walk *walk)
{
    take_folder(walk, "");
    for (uint32_t folder = 0, link = 0; folder < walk->folders.count || link < walk->links.count;) {
        if (folder < walk->folders.count)
            take_folder(walk, ((const char **)walk->folders.items)[folder++]);
        else
            take_folder(walk, ((const char **)walk->links.items)[link++]);
    }
}

/* Natural order of names; within one name, the best file first. */
static int compare_sounds(const void *first, const void *second)
{
    const struct sound *a = first, *b = second;
    int order = path_compare_naturally(&a->name, &b->name);
    if (order == 0 && a->rank != b->rank)
        order = a->rank < b->rank ? -1 : 1;
    return order ? order : strcmp(a->path, b->path);
}

/* Keeps the sounds that could be read, one for each name. Returns their number. */
static uint32_t keep_playable(struct loader *loader, struct sound *sounds, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct sound sound = sounds[i];
        if (sound.file->fault[0]) {
            warning(loader, sound.place, "left out: %s", sound.file->fault);
        } else if (kept > 0 && strcmp(sounds[kept - 1].name, sound.name) == 0) {
            warning(loader, sound.place, "left out, as \"%s\" is the event \"%s\" already",
                    sounds[kept - 1].path, sound.name);
            clips_discard(loader, sound.file);
        } else {
            if (sound.file->flaw)
                warning(loader, sound.place, "the file %s", sound.file->flaw);
            sound.file->flaw = NULL;
            sounds[kept++] = sound;
        }
    }
    return kept;
}

/* NULL if a definition replaces it. */
static struct declaration *add_event(struct loader *loader, const char *name, struct place place,
                                     const struct node_def *root)
{
    if (definitions_hide(loader, SORT_EVENT, name))
        return NULL;
    struct declaration *event = catalog_add(loader, SORT_EVENT, name, place);
    ((struct event_def *)event->definition)->root = root;
    return event;
}

static struct node_def *clip_node(struct loader *loader, const struct sound *sound)
{
    struct node_def *node = node_def_create(loader, NODE_CLIP);
    clips_use_whole(loader, node, sound->file);
    return node;
}

/* The length of "step" in step_1, step-2, step.3, "step 4" and step05; 0 if there is none. */
static size_t family_length(const char *name)
{
    size_t whole = strlen(name), length = whole;
    while (length > 0 && isdigit((unsigned char)name[length - 1]))
        length--;
    if (length > 0 && strchr("_-. ", name[length - 1]) && length < whole)
        length--;
    return length == whole || length == 0 || name[length - 1] == '/' ? 0 : length;
}

static void add_families(struct loader *loader, const struct sound *sounds, uint32_t count,
                         struct place place)
{
    struct names names = {0};
    struct array *members = SCRATCH_NEW(loader, struct array, count); /* by id in `names` */
    for (uint32_t i = 0; i < count; i++) {
        const char *name =
            arena_text(&loader->scratch, sounds[i].name, family_length(sounds[i].name));
        if (!name[0] || catalog_find(loader, CATALOG_EVENTS, name))
            continue;
        uint32_t id = names_intern(&names, &loader->scratch, name);
        *SCRATCH_PUSH(loader, &members[id], struct node_def *) = clip_node(loader, &sounds[i]);
    }
    for (uint32_t id = 0; id < names.count; id++) {
        if (members[id].count < 2)
            continue;
        struct node_def *root = node_def_create(loader, NODE_RANDOM);
        form_read(loader, NULL, node_kind_fields[NODE_RANDOM], root);
        node_adopt(loader, root, &members[id]);
        struct declaration *event = add_event(loader, names.texts[id], place, root);
        if (event)
            node_identify(loader, event, root);
    }
}

/* Finds the sounds, on the disk or as the load before found them. */
static void take_sounds(struct walk *walk, const char *key)
{
    struct array paths = {0};
    if (!origin_recall_paths(walk->loader, key, &paths))
        take_all(walk);
    for (uint32_t i = 0; i < paths.count; i++)
        take_file(walk, ((const char **)paths.items)[i]);
}

void project_folder_load(struct loader *loader, const struct source *source)
{
    struct walk walk = {loader, .place = {.source = source}};
    const char *key = origin_key(loader, source, "");
    take_sounds(&walk, key);
    clips_decode(loader);

    struct sound *sounds = walk.sounds.items;
    if (walk.sounds.count > 1)
        qsort(sounds, walk.sounds.count, sizeof *sounds, compare_sounds);
    uint32_t count = keep_playable(loader, sounds, walk.sounds.count);
    struct array paths = {0};
    for (uint32_t i = 0; i < count; i++) {
        add_event(loader, sounds[i].name, sounds[i].place, clip_node(loader, &sounds[i]));
        *SCRATCH_PUSH(loader, &paths, const char *) = sounds[i].path;
    }
    origin_keep_paths(loader, key, &paths);
    add_families(loader, sounds, count, walk.place);
    if (count == 0 && loader->diagnostics.mistake_count == 0)
        warning(loader, walk.place, "the folder holds no sounds, and no " PROJECT_FILE);
}
