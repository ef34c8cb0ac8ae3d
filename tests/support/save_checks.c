#include "support/save_checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <yaml.h>

#include "base/text.h"
#include "base/units.h"
#include "load/load.h"
#include "load/saving/mixer_values.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma)
const char *const awkward_projects[] = {
    "\xEF\xBB\xBF# é\r\n---\r\nBuses:\r\n  hall:   # none\r\n  'sfx':\r\n    Volume: !!float -3\r\n"
    "    mute: NO\r\n    sends: {hall: -inf dB}\r\n    effects:\r\n    - type: eq\r\n"
    "      gain: \"+3 dB\"\r\n    -   {type: delay, time: 0.01 min}\r\n  ui: ~\r\n...\r\n",
    "buses: {a, b: , c: {effects: [type: eq, {type: chorus,},]}, d: {\n  mute: on,   # c\n"
    "  effects: {type: reverb}\n  }, e: }\nevents: {x: 'dc.wav', y: {clip: dc.wav, pitch: [-1, "
    "1],},}",
    "buses:\n  hall:\n  a: &bus\n    volume: &level -3\n    sends: &sends {hall: -12}\n"
    "    effects: &effects\n      - &eq {type: eq, gain: *level}\n      - type: delay\n"
    "  b: *bus\n  c: {<<: *bus, volume: -6}\n  d: {sends: *sends, effects: [*eq]}\n"
    "  e:\n    <<: [{mute: yes}, *bus]\n    effects: *effects\n",
    "events:\n  a: &file dc.wav   # first\n  b: *file\n  c: &c {clip: *file, volume: &r [-8, -2]}\n"
    "  d: {<<: *c}\n  e:\n    volume: *r\n    clip: >-\n      dc.wav\n  f: |-\n    dc.wav\n"
    "  g:\n    \"dc.wav\"\n  <<: {h: *c, i: {scatter: dc.wav, every: 1, lowpass: [900, 2 kHz]}}\n"
    "  j: {actions: {post: a}}\n  ? k\n  : clip: dc.wav",
    "selectors: {s: {labels: [x, y], label: x}}\n# dc_5ms_x_a.wav dc_5ms_y_a.wav dc_5ms_x_b.wav\n"
    "events:\n  vo/*:   # lines\n    <<: &quiet {volume: -3 dB}\n    layers:\n"
    "    - clip: dc_5ms_<s>_*.wav\n    - dc_5ms_x_*.wav\n  short/*: dc_5ms_x_*.wav\n"
    "  '*': {<<: *quiet, selector: s, switch: {x: dc_5ms_x_*.wav}, default: dc_5ms_x_*.wav}\n",
    "modulation:\n  kinds: {wind: {type: scaled, min: 0.1, max: 0.77777, unit: knots}}\n"
    "  controls: {duck: , gale: {kind: wind, address: a/b}, 'null': {kind: lowpass}}\n"
    "  patches:\n    p:\n      inputs: {control: duck}\n  generators:\n    g: {type: lfo, loop: "
    "Yes}\n"
    "  mixes:\n    m:\n      stages: &stages\n        duck: -12 dB\n        gale: 0.5 knots\n"
    "        'null': {normalized: 0.5, attack: 20 ms}\n    n: {stages: {<<: *stages}}\n",
    "{\n\t\"buses\": {\n\t\t\"t\\u00fcr\": null,\n\t\t\"b\": {}\n\t},\n\t\"events\": {\"a\": "
    "\"dc.wav\"}\n}",
    "{\"events\":{\"a\":{\"clip\":\"dc.wav\",\"pitch\":\"5 cents\"}}}",
    "# Nothing yet",
    "  events:\r    a: dc.wav\r",
    NULL,
};
// NOLINTEND(bugprone-suspicious-missing-comma)

enum { MOST_CHANGES = 24, MOST_BYTES = 1 << 17 };

const char *scratch_contents(const char *name, size_t *size)
{
    static char bytes[MOST_BYTES + 1];
    FILE *file = fopen(scratch_path(name), "rb");
    assert_non_null(file);
    *size = fread(bytes, 1, MOST_BYTES, file);
    bytes[*size] = '\0';
    fclose(file);
    return bytes;
}

/* Values */

struct trial {
    const struct model *model;
    struct random *random;
    uint32_t one_in;
    struct save save;
    struct mixer_change changes[MOST_CHANGES];
};

static float random_number(struct random *random, const struct field *field)
{
    uint32_t choices = field->type == FIELD_FLAG ? 2 : 0;
    while (field->words && field->words[choices])
        choices++;
    if (choices > 0)
        return (float)random_below(random, choices);
    double least = isinf(field->min) ? SILENCE_DB : field->min, share = random_unit(random);
    share = random_below(random, 8) == 0 ? round(share) : share * share * share;
    return (float)(least + share * (field->max - least));
}

static void pick(void *context, struct mixer_value value, float number)
{
    struct trial *trial = context;
    struct mixer_value_def def;
    if (trial->save.count == MOST_CHANGES || random_below(trial->random, trial->one_in) != 0)
        return;
    assert_true(mixer_value_find(trial->model, value, &def));
    float live = random_number(trial->random, &def.field);
    if (live != number)
        trial->changes[trial->save.count++] = (struct mixer_change){value, number, .live = live};
}

static void check_value(void *context, struct mixer_value value, float number)
{
    const struct trial *trial = context;
    struct mixer_value_def old;
    assert_true(mixer_value_find(trial->model, value, &old));
    const struct mixer_change *change =
        bsearch(&value, trial->changes, trial->save.count, sizeof *change, mixer_value_compare);
    if (!change || trial->save.refusals[change - trial->changes]) {
        assert_near(number, old.number, 0);
    } else if (old.kind) {
        assert_near(kind_from_units(old.kind, number), kind_from_units(old.kind, change->live),
                    0.0006 +
                        0.006 * fmax(1, fabsf(change->live)) / (old.kind->max - old.kind->min));
    } else {
        bool is_fixed = old.field.unit == UNIT_DB || old.field.unit == UNIT_SEMITONES;
        assert_near(number, change->live, is_fixed ? 0.00501 : 0.000501 * fabsf(change->live));
    }
}

/* Bytes */

/* A text, split by libyaml's scanner into its scalars and aliases, and all that lies between. */
struct outline {
    char rest[MOST_BYTES];
    uint64_t words[MOST_BYTES];
    size_t rest_size, word_count;
};

static int compare_words(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void make_outline(struct outline *outline)
{
    size_t size = 0, at = 0, character = 0;
    const char *text = scratch_contents("foley.yaml", &size);
    yaml_parser_t scanner;
    yaml_token_t token = {0};
    outline->rest_size = outline->word_count = 0;
    if (strlen(text) < size) /* The text is UTF-16. */
        return;
    for (; text_after(text, BYTE_ORDER_MARK) && at < strlen(BYTE_ORDER_MARK); at++)
        outline->rest[outline->rest_size++] = text[at];
    assert_true(yaml_parser_initialize(&scanner));
    yaml_parser_set_input_string(&scanner, (const unsigned char *)text, size);
    while (token.type != YAML_STREAM_END_TOKEN) {
        yaml_token_delete(&token);
        assert_true(yaml_parser_scan(&scanner, &token));
        bool is_word = token.type == YAML_SCALAR_TOKEN || token.type == YAML_ALIAS_TOKEN;
        for (; character < token.end_mark.index && at < size; character++) {
            do {
                if (!is_word || character < token.start_mark.index)
                    outline->rest[outline->rest_size++] = text[at];
            } while ((text[++at] & 0xC0) == 0x80);
        }
        if (token.type == YAML_SCALAR_TOKEN)
            outline->words[outline->word_count++] =
                text_hash((const char *)token.data.scalar.value, token.data.scalar.length);
    }
    yaml_parser_delete(&scanner);
    qsort(outline->words, outline->word_count, sizeof *outline->words, compare_words);
}

/* A value replaces two scalars at most, which are the ends of its range. */
static void check_outline(const struct outline *old, const struct outline *new, size_t saved)
{
    size_t kept = 0, lost = 0;
    for (size_t i = 0; i < new->rest_size &&kept < old->rest_size; i++)
        kept += new->rest[i] == old->rest[kept];
    assert_int_equal(kept, old->rest_size);
    for (size_t i = 0, j = 0; i < old->word_count; i++) {
        while (j < new->word_count &&new->words[j] < old->words[i])
            j++;
        bool is_kept = j < new->word_count &&new->words[j] == old->words[i];
        j += is_kept;
        lost += !is_kept;
    }
    assert_in_range(lost, 0, 2 * saved);
    assert_true(saved > 0 ||
                (new->rest_size == old->rest_size &&new->word_count == old->word_count));
}

const char *check_random_save(const struct model **model, struct random *random)
{
    static struct outline before, after;
    static struct text_buffer refusals;
    struct trial trial = {*model, random, .one_in = 2 + random_below(random, 12)};
    trial.save.changes = trial.changes;
    refusals.length = 0;
    refusals.text[0] = '\0';
    mixer_values_each(*model, pick, &trial);
    if (trial.save.count == 0)
        return "";

    make_outline(&before);
    const struct model *told = project_save(*model, &trial.save);
    if (!told)
        fail_msg("the save failed: %s", trial.save.fault);
    const struct model *fresh =
        load_project((*model)->path, &(struct load_options){.previous = *model});
    if (!fresh)
        fail_msg("this does not load:\n%s", scratch_contents("foley.yaml", &(size_t){0}));
    mixer_values_each(told, check_value, &trial);
    mixer_values_each(fresh, check_value, &trial);
    size_t saved = 0;
    for (uint32_t i = 0; i < trial.save.count; i++) {
        saved += !trial.save.refusals[i];
        if (trial.save.refusals[i])
            buffer_printf(&refusals, "%s\n", trial.save.refusals[i]);
    }
    make_outline(&after);
    check_outline(&before, &after, saved);

    arena_free(&trial.save.arena);
    model_release(told);
    model_release(*model);
    *model = fresh;
    return refusals.text;
}
