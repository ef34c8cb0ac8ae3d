#include "foleyd/layout/layout.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "foleyd/files/result_file.h"
#include "foleyd/layout/section.h"
#include "os/descriptor.h"
#include "os/log.h"
#include "os/stdio_streams.h"

enum { WIDTH = 1024, HEIGHT = 768, FOOTER_HEIGHT = 50, FOOTER_BUTTON_WIDTH = 121 };

static const struct section *const sections[] = {
    &bus_section,      &control_section, &parameter_section,
    &selector_section, &mix_section,     &event_section,
};

static void add_footer(struct tosc *tosc, struct frame room)
{
    struct button refresh = {frame_cut_left(&room, FOOTER_BUTTON_WIDTH), COLOUR_GREY, "Refresh"};
    struct button headphones = {frame_cut_left(&room, FOOTER_BUTTON_WIDTH), COLOUR_BLUE,
                                "Headphones"};
    struct button stop = {frame_cut_right(&room, FOOTER_BUTTON_WIDTH), COLOUR_RED, "Stop all"};
    struct button save = {frame_cut_right(&room, FOOTER_BUTTON_WIDTH), COLOUR_GREEN, "Save"};
    frame_cut_right(&room,
                    FOOTER_BUTTON_WIDTH / 4); /* A finger that misses Save must not revert. */
    struct button revert = {frame_cut_right(&room, FOOTER_BUTTON_WIDTH), COLOUR_AMBER, "Revert"};
    widget_trigger(tosc, refresh, "/refresh");
    widget_toggle(tosc, headphones, "/fader/headphones", false);
    widget_label(tosc, room, "foleyd", 14, COLOUR_FAINT);
    widget_trigger(tosc, revert, "/revert");
    widget_trigger(tosc, save, "/save");
    widget_trigger(tosc, stop, "/stop");
}

static bool write_xml(FILE *file, const struct model *model)
{
    struct frame room = {0, 0, WIDTH, HEIGHT};
    struct tosc tosc;
    tosc_begin(&tosc, file);
    tosc_open(&tosc, &(struct tosc_node){"GROUP", "foleyd", room, COLOUR_GROUND, .filled = true});
    room.height -= FOOTER_HEIGHT;
    add_footer(&tosc, (struct frame){GAP, room.height, WIDTH - 2 * GAP, FOOTER_HEIGHT - GAP});

    bool whole = true;
    widget_open_pager(&tosc, room);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        whole &= section_add(sections[i], model, &tosc, room);
    tosc_close(&tosc);
    tosc_close(&tosc);
    tosc_end(&tosc);
    return whole && !ferror(file);
}

/* A .tosc file is one zlib stream. Returns NULL if memory runs out. */
static void *pack(const struct model *model, uLongf *size)
{
    char *xml = NULL;
    size_t length = 0;
    FILE *file = stdio_open_memory(&xml, &length);
    if (!file)
        return NULL;
    bool whole = write_xml(file, model);
    whole &= fclose(file) == 0;
    *size = compressBound(length);
    Bytef *packed = whole ? malloc(*size) : NULL;
    if (packed && compress(packed, size, (const Bytef *)xml, length) != Z_OK) {
        free(packed);
        packed = NULL;
    }
    free(xml);
    return packed;
}

static bool is_layout(const char *path)
{
    Bytef packed[1024];
    char xml[256] = "";
    uLongf size = sizeof xml - 1;
    /* Unpacking stops with an error where either buffer ends, and what it has written stands. */
    uncompress((Bytef *)xml, &size, packed, file_read_start(path, packed, sizeof packed));
    return strstr(xml, "<lexml") != NULL;
}

const struct file_kind layout_kind = {is_layout, "it is not a TouchOSC layout", .is_wav = false};

bool layout_write(const struct model *model, const char *path)
{
    struct result_file file;
    if (!result_file_open(&file, path))
        return false;
    uLongf size = 0;
    void *packed = pack(model, &size);
    bool is_whole = packed && file_write(file.descriptor, packed, size);
    if (!is_whole)
        log_error("cannot write %s: %s", path, strerror(packed ? errno : ENOMEM));
    free(packed);
    return result_file_close(&file, is_whole);
}
