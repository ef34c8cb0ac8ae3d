/* What a save does to the bytes of a project's files. */
#include <iconv.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "load/load.h"
#include "load/saving/mixer_values.h"
#include "support/clips.h"
#include "support/examples.h"
#include "support/run_script.h"
#include "support/save_checks.h"
#include "support/scratch.h"

static const struct model *model;
static struct mixer_change changes[64];
static struct save save;

static const char *text_of(const char *name)
{
    return scratch_contents(name, &(size_t){0});
}

static void take_model(const struct model *loaded)
{
    assert_non_null(loaded);
    model_release(model);
    model = loaded;
    arena_free(&save.arena);
    save = (struct save){.changes = changes};
}

static void load(const char *text)
{
    take_model(load_project_text(text));
}

struct wanted {
    const char *name;
    float live;
};

static void take_if_named(void *context, struct mixer_value value, float number)
{
    const struct wanted *wanted = context;
    struct mixer_value_def def;
    mixer_value_find(model, value, &def);
    const char *member = def.member ? textf(".%s", def.member) : "";
    const char *key = value.kind == MIXER_SEND ? "" : textf(".%s", def.field.key);
    if (strcmp(textf("%s%s%s", def.owner, member, key), wanted->name) == 0)
        changes[save.count++] = (struct mixer_change){value, number, .live = wanted->live};
}

/* The name is that of the owner, any member and the key, with dots between them. */
static void set(const char *name, float live)
{
    uint32_t before = save.count;
    mixer_values_each(model, take_if_named, &(struct wanted){name, live});
    assert_true(save.count > before);
}

/* Returns the save's fault, or else the causes of its refusals. */
static const char *run_save(void)
{
    const struct model *saved = project_save(model, &save);
    const char *causes = saved ? "" : save.fault;
    for (uint32_t i = 0; saved && i < save.count; i++)
        causes = save.refusals[i] ? textf("%s%s", causes, save.refusals[i]) : causes;
    model_release(saved);
    return causes;
}

TEST(each_way_of_writing_a_value_is_edited_in_its_own_style)
{
    static const struct {
        const char *before, *name;
        float live;
        const char *after;
    } cases[] = {
        {"buses: {a: {mute: No}}", "a.mute", 1, "buses: {a: {mute: Yes}}"},
        {"buses: {a: {mute: ON}}", "a.mute", 0, "buses: {a: {mute: OFF}}"},
        {"buses: {a: {volume: \xE2\x88\x92"
         "3\xC2\xA0"
         "dB}}",
         "a.volume", -0.004f,
         "buses: {a: {volume: 0\xC2\xA0"
         "dB}}"},
        {"buses: {a: {volume: -3.00}}", "a.volume", -3.001f, "buses: {a: {volume: -3.00}}"},
        {"buses: {a: {lowpass: 1e3}}", "a.lowpass", 21999.9f, "buses: {a: {lowpass: 22000}}"},
        {"buses: {a, b}", "a.volume", -1, "buses: {a: {volume: -1}, b}"},
        {"buses: {a: }", "master.mute", 1, "buses: {master: {mute: true}, a: }"},
        {"buses:\n  a: null # none\n", "a.volume", -1, "buses:\n  a: {volume: -1} # none\n"},
        {"buses: {a: {effects: [type: eq]}}", "a.eq.gain", 2,
         "buses: {a: {effects: [{type: eq, gain: 2}]}}"},
        {"buses:\n  a:\n    effects:\n    - type: eq\n# end\n", "a.eq.gain", 2,
         "buses:\n  a:\n    effects:\n    - type: eq\n      gain: 2\n# end\n"},
        {"# Nothing yet\n", "master.volume", -1, "# Nothing yet\nbuses: {master: {volume: -1}}\n"},
        {"{\n \"buses\": {\n  \"a\": {\n   \"mute\": true\n  }\n }\n}", "a.volume", -1,
         "{\n \"buses\": {\n  \"a\": {\n   \"volume\": -1,\n   \"mute\": true\n  }\n }\n}"},
        {"{\"events\":{\"a\":\"d\\u0063.wav\",\"b\":\"dc.wav\"}}", "a.pitch", 1,
         "{\"events\":{\"a\":{\"clip\":\"d\\u0063.wav\",\"pitch\":1},\"b\":\"dc.wav\"}}"},
        {"events:\n  a: &f dc.wav\n  b: *f\n", "a.pitch", 1,
         "events:\n  a: {clip: &f dc.wav, pitch: 1}\n  b: *f\n"},
        {"events:\n  a: &e {clip: dc.wav}\n  b: *e\n", "b.pitch", 1,
         "events:\n  a: &e {clip: dc.wav}\n  b: {<<: *e, pitch: 1}\n"},
        {"events: {a: {clip: dc.wav, lowpass: [1 kHz, 4000]}}", "a.lowpass", 1000,
         "events: {a: {clip: dc.wav, lowpass: [0.5 kHz, 2000]}}"},
        {"events: {a: {scatter: dc.wav, every: 1, volume: [-4, 0]}}", "a.volume", -3,
         "events: {a: {scatter: dc.wav, every: 1, volume: [-5, -1]}}"},
        {"buses:\n  h:\n  a: &a\n    sends:\n      h: -3 dB\n  b:\n    <<: *a\n", "b.h", -9,
         "buses:\n  h:\n  a: &a\n    sends:\n      h: -3 dB\n  b:\n    <<: *a\n    sends: {h: -9 "
         "dB}\n"},
        {"events:\n  v/*: # dc_a.wav\n    layers:\n    - clip: dc_*.wav\n    - dc_a*.wav\n",
         "v/a.volume", -9,
         "events:\n  v/*: # dc_a.wav\n    layers:\n    - clip: dc_*.wav\n    - dc_a*.wav\n"
         "  v/a: {volume: -9}\n"},
        {"events: {v/*: {clip: dc_*.wav, pitch: [0, 2]}} # dc_a.wav", "v/a.pitch", 3,
         "events: {v/*: {clip: dc_*.wav, pitch: [0, 2]}, v/a: {pitch: [2, 4]}} # dc_a.wav"},
        {"events: {v/a: {pitch: 1}, v/*: {scatter: {clip: dc_*.wav}, every: 1}} # dc_a.wav",
         "v/a.volume", -1,
         "events: {v/a: {pitch: 1, volume: -1}, v/*: {scatter: {clip: dc_*.wav}, every: 1}} # "
         "dc_a.wav"},
        {"events: {a: {clip: dc.wav, volume: [-8, -2]}}", "a.volume", -96,
         "events: {a: {clip: dc.wav, volume: [-102, -96]}}"},
        {"events: {a: {clip: dc.wav, volume: [-102, -96]}}", "a.volume", -12,
         "events: {a: {clip: dc.wav, volume: [-15, -9]}}"},
        {"modulation: {controls: {c: }, mixes: {m: {stages: {c: -3}}}}", "m.c.attack", 0.5f,
         "modulation: {controls: {c: }, mixes: {m: {stages: {c: {value: -3, attack: 0.5}}}}}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load(cases[i].before);
        set(cases[i].name, cases[i].live);
        assert_string_equal(run_save(), "");
        assert_string_equal(text_of("foley.yaml"), cases[i].after);
    }
}

TEST(an_anchors_owner_is_saved_once_no_other_user_is_reached)
{
    load("buses: {a: &a {volume: -3}, b: *a}");
    set("a.volume", -1);
    assert_contains(run_save(), "foley.yaml:1: the text has an anchor");
    set("b.volume", -2);
    assert_string_equal(run_save(), "");
    assert_string_equal(text_of("foley.yaml"),
                        "buses: {a: &a {volume: -1}, b: {<<: *a, volume: -2}}");
}

TEST(a_value_that_cannot_be_written_does_not_hold_back_the_others)
{
    scratch_clear();
    load("banks: {k: bank.yaml, l: bank.yaml}\n# dc_a_1.wav dc_a_2.wav dc_b_1.wav\n"
         "#file bank.yaml {events: {twice: dc.wav}}\n"
         "events:\n  wide: {clip: dc.wav, volume: [-9, 9]}\n"
         "  v/*: {layers: [{clip: dc_a_*.wav}, {clip: dc_b_*.wav}]}\n");
    set("twice.volume", -1);
    save.count--;
    set("wide.volume", 20);
    set("v/1.volume", -1);
    set("v/2.volume", -2);
    const char *causes = run_save();
    assert_contains(causes, "would also change the volume of \"twice\" in the bank");
    assert_contains(causes, "its range would become [11, 29], which passes the limit of 24");
    assert_string_equal(strstr(text_of("foley.yaml"), "}]}\n"),
                        "}]}\n  v/1: {volume: -1}\n  v/2: {volume: -2}\n");
    assert_null(strstr(text_of("bank.yaml"), "volume"));
}

TEST(any_number_of_refused_values_leave_the_others_to_be_saved)
{
    const char *events = "";
    for (int i = 0; i < 50; i++)
        events = textf("%se%d: dc.wav, ", events, i);
    scratch_clear();
    load(textf("banks: {k: both.yaml, l: both.yaml, m: own.yaml}\n#file both.yaml {events: {%s}}\n"
               "#file own.yaml {events: {z: {clip: dc.wav, lowpass: [8000, 20000]}}}\n",
               events));
    for (int i = 0; i < 50; i++) {
        char name[32];
        snprintf(name, sizeof name, "e%d.volume", i);
        set(name, -1);
        save.count--;
    }
    set("z.volume", -3);
    set("z.lowpass", 20000);
    assert_contains(run_save(), "its range would become [12650, 31620], which");
    assert_contains(text_of("own.yaml"), "volume: -3");
    assert_null(strstr(text_of("both.yaml"), "volume"));
}

TEST(a_members_entry_that_has_lost_its_file_is_skipped_like_a_missing_file)
{
    scratch_clear();
    load("events: {v/*: dc_*.wav, v/b: {volume: -1}} # dc_a.wav dc_b.wav");
    assert_int_equal(unlink(scratch_path("dc_b.wav")), 0);
    assert_null(load_project(scratch_path("foley.yaml"), &(struct load_options){0}));
    take_model(
        load_project(scratch_path("foley.yaml"), &(struct load_options){.skips_missing = true}));
}

TEST(a_saved_file_keeps_its_access_list_and_attributes)
{
    /* The owner and the user 1234 may write, and the group and all others may read. */
    static const char list[] = "\2\0\0\0\1\0\6\0\377\377\377\377\2\0\6\0\322\4\0\0"
                               "\4\0\4\0\377\377\377\377\20\0\6\0\377\377\377\377"
                               "\40\0\4\0\377\377\377\377";
    static const char *const names[] = {"system.posix_acl_access", "user.note"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char kept[sizeof list];
        scratch_clear();
        load("buses: {a: }");
        /* Some file systems hold no attributes. */
        bool is_set = setxattr(scratch_path("foley.yaml"), names[i], list, sizeof list - 1, 0) == 0;
        set("a.volume", -1);
        assert_string_equal(run_save(), "");
        ssize_t size = getxattr(scratch_path("foley.yaml"), names[i], kept, sizeof kept);
        assert_int_equal(size, is_set ? (ssize_t)sizeof list - 1 : -1);
        if (is_set)
            assert_memory_equal(kept, list, sizeof list - 1);
    }
}

TEST(no_file_is_replaced_if_one_is_read_only_or_has_just_been_edited)
{
    static const char main_text[] = "include: more.yaml\nbuses: {a: }\n";
    scratch_clear();
    scratch_text("real/more.yaml", "buses: {b: }");
    assert_int_equal(symlink("real/more.yaml", scratch_path("more.yaml")), 0);
    load(main_text);
    set("a.volume", -1);
    set("b.volume", -2);
    assert_int_equal(chmod(scratch_path("more.yaml"), 0444), 0);
    assert_contains(run_save(), "more.yaml: it is read-only");
    assert_int_equal(chmod(scratch_path("more.yaml"), 0640), 0);
    scratch_text("real/more.yaml", "buses: {b: } # Ann");
    assert_contains(run_save(), "more.yaml: it has just been edited");
    assert_string_equal(text_of("foley.yaml"), main_text);
    assert_int_equal(scratch_count(".*.tmp") + scratch_count("real/.*.tmp"), 0);

    scratch_text("real/more.yaml", "buses: {b: }");
    assert_string_equal(run_save(), "");
    assert_string_equal(text_of("real/more.yaml"), "buses: {b: {volume: -2} }");
    struct stat status;
    assert_int_equal(stat(scratch_path("real/more.yaml"), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

/* A random project, as it is before a save and as it must be afterwards. */
struct two_texts {
    struct random random;
    const char *line_break;
    struct text_buffer before, after;
    struct wanted wanted[COUNT_OF(changes)];
    size_t wanted_count;
};

static void put_both(struct two_texts *texts, const char *text)
{
    buffer_printf(&texts->before, "%s", text);
    buffer_printf(&texts->after, "%s", text);
}

#define ANY_OF(texts, ...) \
    ((const char *[]){     \
        __VA_ARGS__}[random_below(&(texts)->random, COUNT_OF(((const char *[]){__VA_ARGS__})))])

/* Returns the number's text, without its suffix. */
static const char *want(struct two_texts *texts, const char *owner, const char *key, double factor)
{
    static char names[COUNT_OF(changes)][32];
    bool is_cutoff = key[0] != 'v';
    double number = is_cutoff ? 1001 + random_below(&texts->random, 8000)
                              : (-4 - (int)random_below(&texts->random, 9000)) / 100.0;
    snprintf(names[texts->wanted_count], sizeof *names, "%s.%s", owner, key);
    texts->wanted[texts->wanted_count] =
        (struct wanted){names[texts->wanted_count], (float)(number + 0.003)};
    texts->wanted_count++;
    return textf("%g", number / factor);
}

static void put_number(struct two_texts *texts, const char *owner, const char *key)
{
    const char *quote = ANY_OF(texts, "", "", "'", "\"");
    const char *suffix =
        key[0] == 'v' ? ANY_OF(texts, "", " dB", "dB") : ANY_OF(texts, "", " Hz", " kHz");
    const char *old = key[0] == 'v'         ? ANY_OF(texts, "+1", "2.50", "1e0")
                      : strchr(suffix, 'k') ? ".5"
                                            : "500";
    put_both(texts, textf("%s:%s%s", key, ANY_OF(texts, " ", "   "), quote));
    buffer_printf(&texts->before, "%s", old);
    bool changes_it = random_below(&texts->random, 2);
    buffer_printf(&texts->after, "%s",
                  changes_it ? want(texts, owner, key, strchr(suffix, 'k') ? 1000 : 1) : old);
    put_both(texts, textf("%s%s", suffix, quote));
}

static void put_definition(struct two_texts *texts, const char *name, const char *first_entry)
{
    static const char *const keys[] = {"volume", "lowpass", "highpass"};
    bool is_block = random_below(&texts->random, 2), is_present[COUNT_OF(keys)];
    const char *comment = ANY_OF(texts, "", "", "  # volume: -3, 扉 🔊");
    const char *next =
        is_block ? textf("%s%s", texts->line_break, ANY_OF(texts, "   ", "      ")) : ", ";
    put_both(texts,
             textf("%s  %s:%s%s", texts->line_break, name, is_block ? next : " {", first_entry));
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!(is_present[i] = random_below(&texts->random, 2)))
            continue;
        put_both(texts, next);
        put_number(texts, name, keys[i]);
        put_both(texts, is_block ? comment : "");
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!is_present[i] && random_below(&texts->random, 2))
            buffer_printf(&texts->after, "%s%s: %s", next, keys[i], want(texts, name, keys[i], 1));
    }
    put_both(texts, is_block ? "" : textf("%s}%s", ANY_OF(texts, "", " ", ","), comment));
}

static size_t encode(const char *encoding, const struct text_buffer *text, char *bytes, size_t room)
{
    iconv_t converter = iconv_open(encoding, "UTF-8");
    char *in = (char *)text->text, *out = bytes;
    assert_int_equal(iconv(converter, &in, &(size_t){text->length}, &out, &room), 0);
    iconv_close(converter);
    return (size_t)(out - bytes);
}

TEST(a_save_changes_the_wanted_characters_and_every_other_byte_stands)
{
    static struct two_texts texts;
    static char bytes[1 << 14];
    clips_make("dc.wav");
    for (uint64_t seed = 1; seed <= 100; seed++) {
        texts.random.state = seed;
        texts.before.length = texts.after.length = texts.wanted_count = 0;
        texts.line_break = ANY_OF(&texts, "\n", "\r\n");
        const char *encoding = ANY_OF(&texts, "UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE");
        put_both(&texts,
                 strchr(encoding, 'E') ? "\xEF\xBB\xBF" : ANY_OF(&texts, "", "\xEF\xBB\xBF"));
        put_both(&texts, "buses:");
        for (int i = 0; i < 5; i++)
            put_definition(&texts, textf("bé%d", i), "mute: no");
        put_both(&texts,
                 textf("%s%sevents:", texts.line_break, ANY_OF(&texts, "", texts.line_break)));
        for (int i = 0; i < 5; i++)
            put_definition(&texts, textf("🔊/%d", i), "clip: dc.wav");
        put_both(&texts, ANY_OF(&texts, "", texts.line_break));

        size_t size = encode(encoding, &texts.before, bytes, sizeof bytes), saved_size = 0;
        take_model(
            load_project(scratch_bytes("foley.yaml", bytes, size), &(struct load_options){0}));
        for (size_t i = 0; i < texts.wanted_count; i++)
            set(texts.wanted[i].name, texts.wanted[i].live);
        assert_string_equal(run_save(), "");
        size = encode(encoding, &texts.after, bytes, sizeof bytes);
        const char *saved = scratch_contents("foley.yaml", &saved_size);
        if (saved_size != size || memcmp(saved, bytes, size) != 0)
            fail_msg("seed %d gave\n%s\nand not\n%s", (int)seed, saved, texts.after.text);
    }
}

/* Only an anchor or a range that does not fit is a reason to refuse any of these. */
static void save_at_random(const char *project, uint64_t seed)
{
    load(project);
    struct random random = {seed};
    for (int round = 0; round < 3; round++) {
        for (const char *line = check_random_save(&model, &random); *line;
             line = strchr(line, '\n') + 1) {
            const char *cause = textf("%.*s", (int)strcspn(line, "\n"), line);
            if (!strstr(cause, "has an anchor") && !strstr(cause, "its range"))
                fail_msg("seed %d: %s, in\n%s", (int)seed, cause, text_of("foley.yaml"));
        }
    }
}

TEST(after_any_save_the_project_loads_to_the_wanted_values)
{
    scratch_clear();
    for (uint64_t seed = 1; seed <= 12; seed++) {
        for (const char *const *project = awkward_projects; *project; project++)
            save_at_random(*project, seed);
    }
    save_at_random(example_project, 1);
    model_release(model);
    arena_free(&save.arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_of_writing_a_value_is_edited_in_its_own_style),
        cmocka_unit_test(an_anchors_owner_is_saved_once_no_other_user_is_reached),
        cmocka_unit_test(a_value_that_cannot_be_written_does_not_hold_back_the_others),
        cmocka_unit_test(any_number_of_refused_values_leave_the_others_to_be_saved),
        cmocka_unit_test(a_members_entry_that_has_lost_its_file_is_skipped_like_a_missing_file),
        cmocka_unit_test(a_saved_file_keeps_its_access_list_and_attributes),
        cmocka_unit_test(no_file_is_replaced_if_one_is_read_only_or_has_just_been_edited),
        cmocka_unit_test(a_save_changes_the_wanted_characters_and_every_other_byte_stands),
        cmocka_unit_test(after_any_save_the_project_loads_to_the_wanted_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
