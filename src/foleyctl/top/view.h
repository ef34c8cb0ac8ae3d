/* Draws the whole view: the summary, a table of voices, and on a terminal a line of keys. */
#pragma once

#include "foleyctl/top/page.h"
#include "foleyctl/top/poller.h"

struct view {
    struct selection selection;
    bool typing; /* The user is typing the filter. */
    bool frozen;
    int scroll, table_rows;
    /* Each column keeps its greatest width so far, so that the table stands still. */
    int widths[VOICE_TEXTS];
};

/* Shows the voices that voice_list_select() has chosen. */
void view_draw(struct view *view, struct page *page, const struct poller *poller);
