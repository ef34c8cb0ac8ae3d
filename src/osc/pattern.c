/* Nothing here backtracks. Within a part, each token of the pattern is applied once to the set of
 * offsets that the tokens before it can reach. Across parts, the state is such a set too. */
#include "osc/pattern.h"

#include <string.h>

#include "base/macros.h"
#include "osc/character.h"

#define WILDCARDS "*?[{"

/* One part of an address. `reached[i]` is set if the pattern so far matches its first i bytes. */
struct part_match {
    const char *text;
    size_t length;
    bool reached[OSC_MAX_ADDRESS + 1];
};

bool pattern_is(const char *address)
{
    return strpbrk(address, WILDCARDS) || strstr(address, "//");
}

/* Returns the bytes in a set, a list or one character, or 0 if it is not closed within its part. */
static size_t token_size(const char *token)
{
    if (*token != '[' && *token != '{')
        return character_size(token);
    size_t closer = strcspn(token, *token == '[' ? "]/" : "}/");
    return token[closer] == '/' || token[closer] == '\0' ? 0 : closer + 1;
}

static const char *why_unclosed(const char *token)
{
    if (*token == '[')
        return strchr(token, ']') ? "a [ is not closed before the next /" : "a [ is never closed";
    return strchr(token, '}') ? "a { is not closed before the next /" : "a { is never closed";
}

const char *pattern_compile(struct pattern *pattern, const char *text)
{
    pattern->text = text;
    pattern->part_count = 0;
    if (text[0] != '/')
        return "it does not begin with /";
    if (strlen(text) > OSC_MAX_ADDRESS)
        return "it is longer than 1024 bytes";

    for (size_t at = 0; text[at];) {
        size_t slashes = strspn(text + at, "/");
        size_t start = at += slashes;
        for (size_t size = 0; text[at] && text[at] != '/'; at += size) {
            size = token_size(text + at);
            if (size == 0)
                return why_unclosed(text + at);
        }
        pattern->parts[pattern->part_count++] = (struct pattern_part){
            .start = (uint16_t)start,
            .length = (uint16_t)(at - start),
            .literal = strcspn(text + start, WILDCARDS "/") == at - start,
            .after_gap = slashes > 1,
        };
    }
    return NULL;
}

/* Takes a character as a number. UTF-8's bytes sort as its characters do, so none is decoded. */
static uint32_t take_character(const char **text)
{
    uint32_t value = 0;
    for (size_t left = character_size(*text); left > 0; left--)
        value = value << 8 | (unsigned char)*(*text)++;
    return value;
}

/* `set` follows the opening bracket. */
static bool set_holds(const char *set, uint32_t character)
{
    bool negated = *set == '!';
    for (set += negated; *set != ']';) {
        uint32_t first = take_character(&set), last = first;
        if (set[0] == '-' && set[1] != ']') {
            set++;
            last = take_character(&set);
        }
        if (character >= MIN(first, last) && character <= MAX(first, last))
            return !negated;
    }
    return negated;
}

static void match_list(struct part_match *part_match, size_t from, const char *list)
{
    while (*list != '}') {
        size_t length = strcspn(++list, ",}");
        if (length <= part_match->length - from &&
            memcmp(part_match->text + from, list, length) == 0)
            part_match->reached[from + length] = true;
        list += length;
    }
}

static void match_character(struct part_match *part_match, size_t from, const char *token)
{
    if (from == part_match->length)
        return;
    const char *next = part_match->text + from;
    uint32_t character = take_character(&next);
    if (*token == '[' ? set_holds(token + 1, character)
                      : *token == '?' || take_character(&token) == character)
        part_match->reached[next - part_match->text] = true;
}

static void apply_star(struct part_match *part_match)
{
    for (size_t at = 0; at < part_match->length; at++)
        if (part_match->reached[at])
            part_match->reached[at + character_size(part_match->text + at)] = true;
}

/* Returns false if no offset had been reached. The loop works from the end, so that what this token
 * reaches is not mistaken for what the one before it did. */
static bool apply_token(struct part_match *part_match, const char *token)
{
    bool alive = false;
    for (size_t at = part_match->length + 1; at-- > 0;) {
        if (!part_match->reached[at])
            continue;
        alive = true;
        part_match->reached[at] = false;
        if (*token == '{')
            match_list(part_match, at, token);
        else
            match_character(part_match, at, token);
    }
    return alive;
}

static bool part_matches(const struct pattern *pattern, const struct pattern_part *part,
                         const char *text, size_t length)
{
    const char *token = pattern->text + part->start, *end = token + part->length;
    if (part->literal)
        return part->length == length && memcmp(token, text, length) == 0;
    if (length > OSC_MAX_ADDRESS)
        return false;
    if (part->length == 1 && *token == '*')
        return true;

    struct part_match part_match;
    part_match.text = text;
    part_match.length = length;
    memset(part_match.reached, 0, length + 1);
    part_match.reached[0] = true;
    for (; token < end; token += token_size(token)) {
        if (*token == '*')
            apply_star(&part_match);
        else if (!apply_token(&part_match, token))
            return false;
    }
    return part_match.reached[length];
}

static bool expects(const struct pattern_state *state, uint32_t part)
{
    return state->next[part / 64] >> part % 64 & 1;
}

static void expect(struct pattern_state *state, uint32_t part)
{
    state->next[part / 64] |= UINT64_C(1) << part % 64;
}

struct pattern_state pattern_start(void)
{
    return (struct pattern_state){{1}};
}

static bool step_once(const struct pattern *pattern, struct pattern_state *state, const char *text,
                      size_t length, bool literally)
{
    struct pattern_state after = {{0}};
    bool alive = false;
    for (uint32_t i = 0; i < pattern->part_count; i++) {
        if (!expects(state, i))
            continue;
        const struct pattern_part *part = &pattern->parts[i];
        if (part->after_gap && !literally) {
            expect(&after, i);
            alive = true;
        }
        if ((part->literal || !literally) && part_matches(pattern, part, text, length)) {
            expect(&after, i + 1);
            alive = true;
        }
    }
    *state = after;
    return alive;
}

bool pattern_step(const struct pattern *pattern, struct pattern_state *state, const char *text,
                  bool literally)
{
    for (;;) {
        size_t length = strcspn(text, "/");
        bool alive = step_once(pattern, state, text, length, literally);
        if (!alive || text[length] == '\0')
            return alive;
        text += length + 1;
    }
}

bool pattern_accepts(const struct pattern *pattern, const struct pattern_state *state)
{
    return expects(state, pattern->part_count);
}

const struct pattern_part *pattern_only_part(const struct pattern *pattern,
                                             const struct pattern_state *state)
{
    const struct pattern_part *only = NULL;
    for (uint32_t i = 0; i < pattern->part_count; i++) {
        if (!expects(state, i))
            continue;
        if (only || !pattern->parts[i].literal || pattern->parts[i].after_gap)
            return NULL;
        only = &pattern->parts[i];
    }
    return only;
}

bool pattern_matches(const struct pattern *pattern, const char *address)
{
    struct pattern_state state = pattern_start();
    return address[0] == '/' && pattern_step(pattern, &state, address + 1, false) &&
           pattern_accepts(pattern, &state);
}
