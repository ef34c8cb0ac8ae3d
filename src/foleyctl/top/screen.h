/* Redraws the terminal, writing only the lines that have changed. */
#pragma once

/* All zeroes is a screen whose contents are unknown. */
struct screen {
    char *shown;
};

/* Takes over `lines`, which must have been allocated. */
void screen_show(struct screen *screen, char *lines);

/* Frees what the screen remembers, so that the next screen_show() writes every line. */
void screen_forget(struct screen *screen);
