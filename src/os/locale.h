/* Chooses the locale that the C library's text functions follow. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct saved_locale {
    void *plain, *previous;
};

/* Puts the calling thread alone in the "C" locale, so that numbers, letter case and globs mean the
 * same on every machine. Returns false if memory has run out; there is then nothing to restore. */
bool locale_use_plain(struct saved_locale *saved);
void locale_restore(const struct saved_locale *saved);

bool locale_is_utf8(void);
/* Returns how many columns of a terminal the character takes, or -1 if it cannot be printed. */
int locale_character_width(wchar_t character);
