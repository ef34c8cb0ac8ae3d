/* The whole view: the summary, a table of voices, and on a terminal a line of keys. */
#pragma once

#include "foleyctl/top/page.h"
#include "foleyctl/top/survey.h"

struct view {
    struct selection selection;
    bool typing; /* the filter */
    bool frozen;
    int scroll, table_rows;
    int widths[VOICE_TEXTS]; /* the widest so far, so that the columns stand still */
};

/* Shows the voices that have been chosen in the survey's roll. */
void view_draw(struct view *view, struct page *page, const struct survey *survey);
