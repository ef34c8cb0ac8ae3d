#include "assets/decoders/comments.h"

static const char *const keys[COMMENT_KEY_COUNT] = {
    [COMMENT_LOOP_START] = "loopstart",
    [COMMENT_LOOP_LENGTH] = "looplength",
    [COMMENT_LOOP_END] = "loopend",
    [COMMENT_CHANNEL_MASK] = "waveformatextensiblechannelmask",
};

static int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Letter case and underscores do not matter. */
static bool is_key(const char *text, const char *end, const char *key)
{
    for (; text < end; text++) {
        if (*text != '_' && (!*key || lower_case(*text) != *key++))
            return false;
    }
    return !*key;
}

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n' || letter == '\0';
}

static int64_t parse_number(const char *text, const char *end)
{
    static const char digits[] = "0123456789abcdef";
    while (text < end && is_blank(*text))
        text++;
    while (text < end && is_blank(end[-1]))
        end--;
    bool is_hex = end - text > 2 && text[0] == '0' && lower_case(text[1]) == 'x';
    int base = is_hex ? 16 : 10;
    int64_t number = text < end ? 0 : -1;
    for (text += is_hex ? 2 : 0; text < end; text++) {
        const char *digit = memchr(digits, lower_case(*text), (size_t)base);
        if (!digit || number > UINT32_MAX)
            return -1;
        number = number * base + (digit - digits);
    }
    return number;
}

void comments_add(struct comments *comments, const char *text, size_t length)
{
    const char *equals = length > 0 ? memchr(text, '=', length) : NULL;
    for (int key = 0; equals && key < COMMENT_KEY_COUNT; key++) {
        if (!comments->has[key] && is_key(text, equals, keys[key])) {
            comments->has[key] = true;
            comments->values[key] = parse_number(equals + 1, text + length);
        }
    }
}

/* Steps over a length and that many bytes. */
static bool skip_string(const uint8_t *bytes, size_t size, size_t *at)
{
    if (size - *at < 4 || little_endian(bytes + *at, 4) > size - *at - 4)
        return false;
    *at += 4 + (size_t)little_endian(bytes + *at, 4);
    return true;
}

bool comments_add_header(struct comments *comments, const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    if (!skip_string(bytes, size, &at) || size - at < 4)
        return false;
    uint64_t count = little_endian(bytes + at, 4);
    for (at += 4; count > 0; count--) {
        size_t text_at = at + 4;
        if (!skip_string(bytes, size, &at))
            return false;
        comments_add(comments, (const char *)bytes + text_at, at - text_at);
    }
    return true;
}

struct stated_loop comments_loop(const struct comments *comments)
{
    const bool *has = comments->has;
    const int64_t *values = comments->values;
    struct stated_loop loop = {LOOP_IN_TAGS, values[COMMENT_LOOP_START], LOOP_TO_THE_END};
    if (has[COMMENT_LOOP_LENGTH])
        loop.end = loop.first + values[COMMENT_LOOP_LENGTH];
    else if (has[COMMENT_LOOP_END])
        loop.end = values[COMMENT_LOOP_END];
    else if (!has[COMMENT_LOOP_START])
        loop.source = LOOP_NOT_STATED;
    return loop;
}

struct stated_loop comments_loop_in(char *const *texts, const int *lengths, int count)
{
    struct comments comments = {0};
    for (int i = 0; i < count; i++)
        comments_add(&comments, texts[i], (size_t)lengths[i]);
    return comments_loop(&comments);
}

uint32_t comments_channel_mask(const struct comments *comments)
{
    return (uint32_t)MAX(comments->values[COMMENT_CHANNEL_MASK], 0);
}
