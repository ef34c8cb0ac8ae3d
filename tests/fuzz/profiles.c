/* A mix profile. What is read must be in range, and must come back the same once it is saved. */
#include "fuzz/fuzz.h"
#include "load/profiles/profile.h"
#include "support/run_script.h"
#include "support/scratch.h"

enum { CONTROLS = 4 };

static const struct model *model;

static void prepare(void)
{
    model = load_project_text(
        "modulation:\n"
        "  kinds: {wind: {type: scaled, min: 0.1, max: 0.7, unit: knots}}\n"
        "  controls: {guns: {address: sfx/guns}, bend: {kind: pitch},\n"
        "             dull: {kind: lowpass}, gale: {kind: wind, address: 'a ;é'}}\n"
        "  mixes: {m: {}}\n");
    add_seed("format = 1\n[sfx/guns]\nvalue = -12 dB\nattack = 200 ms\nrelease = 1\n");
    add_seed("\xEF\xBB\xBF; note\r\n[bend]\r\nVALUE: \"30 cents\"\r\n[gone]\r\nvalue=1\r\n");
    add_seed("[dull]\nvalue = 2 kHz ; note\n[a ;é]\n  value = 0.5\n");
    add_dictionary_words(
        "format value attack release [sfx/guns] [bend] [dull] -inf nan 1e39 dB ms \xFF\xFE");
}

static void check_stages(const struct profile *profile)
{
    for (uint32_t i = 0; i < profile->count; i++) {
        const struct stage_def *stage = &profile->stages[i];
        const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, stage->control);
        assert_true(stage->value >= def->kind->min && stage->value <= def->kind->max);
        assert_true(stage->attack >= 0 && stage->release >= 0);
        assert_true(isfinite(stage->attack) && isfinite(stage->release));
        for (uint32_t earlier = 0; earlier < i; earlier++)
            assert_int_not_equal(profile->stages[earlier].control, stage->control);
    }
}

static void test_input(const char *text, size_t size)
{
    const struct mix_def *mix = model_definition(model, NAMES_MIX, 0);
    struct stage_def stages[CONTROLS], again[CONTROLS];
    struct profile first = {.stages = stages}, second = {.stages = again};
    scratch_bytes("p/m.0.ini", text, size);
    if (!profile_read(&first, model, scratch_path("p"), mix, 0)) {
        assert_contains(first.fault, "m.0.ini");
        assert_printable(first.fault);
        return;
    }
    check_stages(&first);
    assert_true(profile_write(&first, model, scratch_path("p"), mix, 1));
    assert_true(profile_read(&second, model, scratch_path("p"), mix, 1));
    assert_int_equal(second.count, first.count);
    for (uint32_t i = 0; i < first.count; i++) {
        assert_int_equal(again[i].control, stages[i].control);
        assert_true(again[i].value == stages[i].value && again[i].attack == stages[i].attack &&
                    again[i].release == stages[i].release);
    }
}

const struct fuzz_target profiles_target = {"profiles", prepare, test_input, mutant_change_number};
