/* Functions on users' text, which compare it, check names, and make any bytes safe to show. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DIGITS "0123456789"
#define NO_BREAK_SPACE "\xC2\xA0"
#define MINUS_SIGN "\xE2\x88\x92"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { NAME_MAX_BYTES = 127 };

uint64_t text_hash(const char *text, size_t length);

/* Whether the terminated `whole` is exactly these `length` bytes, none of which is zero. */
bool text_equals(const char *whole, const char *text, size_t length);

/* Returns what follows the prefix, or NULL if the text does not begin with it. */
const char *text_after(const char *text, const char *prefix);

/* Finds the first <name> in the text. Returns where the name begins, or NULL, and sets its length.
 */
const char *text_find_bracketed(const char *text, size_t *length);

/* Returns the text's length, or `most` if that is less. No byte past either is read. */
size_t text_length(const char *text, size_t most);

/* Returns a copy for the caller to free, or NULL if memory has run out. */
char *text_duplicate(const char *text);

/* Whether the terminated `part` occurs within `size` bytes, which may hold zeroes. */
bool text_occurs_in(const void *bytes, size_t size, const char *part);

/* These compare as strcmp(), strncmp() and strstr() do, but take A to Z for a to z in any locale.
 */
int ascii_casecmp(const char *a, const char *b);
int ascii_ncasecmp(const char *a, const char *b, size_t most);
const char *ascii_casestr(const char *text, const char *part);

/* Returns NULL for a good name, or else words that can follow "the name", such as "is empty". */
const char *name_fault(const char *text, size_t length, bool may_have_folders);

/* Copies as many whole characters as fit in `size` bytes, with '?' for each byte that is not
 * UTF-8, and for each control character unless `keep_controls`. Returns the copy's length. */
size_t text_clean(char *copy, size_t size, const char *text, bool keep_controls);
