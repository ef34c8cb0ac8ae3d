#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/utf8.h"

uint64_t text_hash(const char *text, size_t length)
{
    uint64_t hash = 0xCBF29CE484222325u; /* The hash is FNV-1a. */
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 0x100000001B3u;
    return scramble(hash);
}

bool text_equals(const char *whole, const char *text, size_t length)
{
    return strncmp(whole, text, length) == 0 && whole[length] == '\0';
}

const char *text_after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

size_t text_length(const char *text, size_t most)
{
    const char *end = memchr(text, '\0', most);
    return end ? (size_t)(end - text) : most;
}

char *text_duplicate(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool text_occurs_in(const void *bytes, size_t size, const char *part)
{
    size_t length = strlen(part);
    for (size_t at = 0; at + length <= size; at++) {
        if (memcmp((const char *)bytes + at, part, length) == 0)
            return true;
    }
    return false;
}

static int lower_case(char byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : (unsigned char)byte;
}

int ascii_ncasecmp(const char *a, const char *b, size_t most)
{
    for (size_t i = 0; i < most; i++) {
        int difference = lower_case(a[i]) - lower_case(b[i]);
        if (difference || !a[i])
            return difference;
    }
    return 0;
}

int ascii_casecmp(const char *a, const char *b)
{
    return ascii_ncasecmp(a, b, SIZE_MAX);
}

const char *ascii_casestr(const char *text, const char *part)
{
    size_t length = strlen(part);
    while (ascii_ncasecmp(text, part, length) != 0) {
        if (!*text++)
            return NULL;
    }
    return text;
}

static bool is_reserved_by_osc(uint32_t character)
{
    static const bool reserved[0x80] = {['#'] = true, ['*'] = true, [','] = true, ['?'] = true,
                                        ['['] = true, [']'] = true, ['{'] = true, ['}'] = true};
    return character < sizeof reserved && reserved[character];
}

const char *name_fault(const char *text, size_t length, bool may_have_folders)
{
    if (length == 0)
        return "is empty";
    if (length > NAME_MAX_BYTES)
        return "is longer than 127 bytes";
    for (size_t at = 0, size = 0; at < length; at += size) {
        uint32_t character = 0;
        size = utf8_decode(text + at, length - at, &character);
        if (size == 0)
            return "is not UTF-8";
        if (utf8_is_control(character))
            return "holds a control character";
        if (is_reserved_by_osc(character))
            return "holds one of # * , ? [ ] { }, which OSC addresses cannot carry";
        if (character == '/' && !may_have_folders)
            return "holds a /, but only events, parameters and controls have folders";
        if (character == '/' && (at == 0 || at == length - 1 || text[at - 1] == '/'))
            return "has an empty part before or after a /";
    }
    return NULL;
}

const char *text_find_bracketed(const char *text, size_t *length)
{
    for (const char *at = text; (at = strchr(at, '<'));) {
        *length = strcspn(++at, "<>");
        if (at[*length] == '>' && !name_fault(at, *length, true))
            return at;
    }
    return NULL;
}

size_t text_clean(char *copy, size_t size, const char *text, bool keep_controls)
{
    size_t written = 0;
    for (size_t left = strlen(text); left > 0;) {
        uint32_t character = 0;
        size_t taken = utf8_decode(text, left, &character);
        bool good = taken > 0 && (keep_controls || !utf8_is_control(character));
        size_t given = good ? taken : 1;
        if (written + given >= size)
            break;
        memcpy(copy + written, good ? text : "?", given);
        written += given;
        text += taken ? taken : 1;
        left -= taken ? taken : 1;
    }
    copy[written] = '\0';
    return written;
}
