#include "load/saving/text_encoding.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, FIRST_PAIRED = 0x10000 };

static size_t utf8_mark_size(struct recorded_bytes file)
{
    return text_after(file.bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
}

static bool is_big_endian(struct recorded_bytes file)
{
    return text_after(file.bytes, "\xFE\xFF") != NULL;
}

static bool is_utf16(struct recorded_bytes file)
{
    return is_big_endian(file) || text_after(file.bytes, "\xFF\xFE");
}

static uint32_t unit_at(struct recorded_bytes file, size_t at)
{
    const unsigned char *bytes = (const unsigned char *)file.bytes + at;
    return is_big_endian(file) ? bytes[0] << 8 | bytes[1] : bytes[1] << 8 | bytes[0];
}

struct recorded_bytes text_decode(struct yaml_context *yaml, struct recorded_bytes file)
{
    if (!is_utf16(file))
        return (struct recorded_bytes){file.bytes + utf8_mark_size(file),
                                       file.size - utf8_mark_size(file)};
    utf8proc_uint8_t *text = SCRATCH_NEW(yaml, utf8proc_uint8_t, 2 * file.size);
    size_t size = 0;
    for (size_t at = 2; at + 1 < file.size; at += 2) {
        uint32_t character = unit_at(file, at);
        if (character >= HIGH_SURROGATE && character < LOW_SURROGATE && at + 3 < file.size) {
            at += 2;
            character = FIRST_PAIRED + ((character & 0x3FF) << 10 | (unit_at(file, at) & 0x3FF));
        }
        size += (size_t)utf8proc_encode_char((utf8proc_int32_t)character, text + size);
    }
    return (struct recorded_bytes){(const char *)text, size};
}

static size_t put_unit(char *bytes, uint32_t unit, bool high_first)
{
    bytes[!high_first] = (char)(unit >> 8);
    bytes[high_first] = (char)unit;
    return 2;
}

struct recorded_bytes text_encode_like(struct yaml_context *yaml, struct recorded_bytes text,
                                       struct recorded_bytes file)
{
    size_t size = is_utf16(file) ? 2 : utf8_mark_size(file);
    char *bytes = SCRATCH_NEW(yaml, char, size + (is_utf16(file) ? 2 : 1) * text.size + 1);
    memcpy(bytes, file.bytes, size);
    if (!is_utf16(file)) {
        memcpy(bytes + size, text.bytes, text.size);
        return (struct recorded_bytes){bytes, size + text.size};
    }
    for (size_t at = 0, width = 1; at < text.size && width > 0; at += width) {
        uint32_t character = 0;
        width = utf8_decode(text.bytes + at, text.size - at, &character);
        if (character >= FIRST_PAIRED) {
            character -= FIRST_PAIRED;
            size += put_unit(bytes + size, HIGH_SURROGATE + (character >> 10), is_big_endian(file));
            character = LOW_SURROGATE + (character & 0x3FF);
        }
        size += put_unit(bytes + size, character, is_big_endian(file));
    }
    return (struct recorded_bytes){bytes, size};
}
