#include "base/utf8.h"

struct text_location utf8_locate(struct text_location start, const char *text, size_t length)
{
    struct text_location location = start;
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t size = utf8_decode(text + at, length - at, &character);
        at += size ? size : 1;
        bool ends_line =
            character == '\n' || (character == '\r' && (at == length || text[at] != '\n'));
        location.line += ends_line;
        location.column = ends_line ? 1 : location.column + 1;
    }
    return location;
}
