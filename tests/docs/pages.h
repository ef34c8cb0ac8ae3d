/* Reads the manual, and plays the scripts in it. */
#pragma once

#include <stdbool.h>

/* Returns the path of something in the source folder. */
const char *source_path(const char *name);

/* Returns a page's text, with roff's escapes for characters undone. It lasts until the next
 * call. */
const char *page_read(const char *name);

/* Returns the text between the next `opening` and its `closing`, or NULL. `*rest` moves past it. */
const char *next_between(const char **rest, const char *opening, const char *closing);

/* Returns the first fenced block in that language after those words of a Markdown page. */
const char *block_after(const char *page, const char *words, const char *language);

/* Renders the script to out.wav in the scratch folder. It must get the replies that its `#>`
 * comments show, and no others. */
void assert_replies_as_shown(const char *project, const char *script);

/* Returns when the last render printed the first notice with these words. */
double time_of_notice(const char *words);

/* Plays each of the page's example scripts on the demo, with assert_replies_as_shown(). */
void assert_examples_play(const char *page);
