/* Reads the manual, and plays the scripts in it. */
#pragma once

#include <stdbool.h>

/* The path of something in the source folder. */
const char *source(const char *name);

/* A page's text, with roff's escapes for characters undone. It lasts until the next call. */
const char *page_read(const char *name);

/* The text between the next `opening` and its `closing`, or NULL. `*rest` moves past it. */
const char *next_between(const char **rest, const char *opening, const char *closing);

/* Renders the script to out.wav in the scratch folder. It must get the replies that its `#>`
 * comments show, and no others. */
void assert_replies_as_shown(const char *project, const char *script);

/* That holds for each of the page's examples that is a script, played on the demo. */
void assert_examples_play(const char *page);
