/* A project file to save into. If it loads, random values are saved in it, twice over. */
#include "base/text.h"
#include "fuzz/fuzz.h"
#include "load/files/record.h"
#include "load/load.h"
#include "support/clips.h"
#include "support/save_checks.h"
#include "support/scratch.h"

static void prepare(void)
{
    for (const char *const *project = awkward_projects; *project; project++) {
        clips_make(*project);
        add_seed(*project);
    }
    add_dictionary_words("&a *a <<: --- ... ? !!str null ~ | >- |+ # {} [] , dB ms kHz cents -inf "
                         "volume: pitch: lowpass: mute: bypass: master: normalized: \xC2\x85");
}

/* A project that names other files could lead a save out of the scratch folder. */
static bool is_one_file(const struct model *model)
{
    const struct load_record *record = model->record;
    uint32_t texts = 0;
    for (uint32_t i = 0; i < record->keys.count; i++)
        texts += record->keys.texts[i][strlen(record->keys.texts[i]) - 1] == '\n';
    return texts == 1;
}

static void test_input(const char *text, size_t size)
{
    struct random random = {text_hash(text, size)};
    const struct model *model =
        load_project(scratch_bytes("foley.yaml", text, size), &(struct load_options){0});
    for (int i = 0; model && size > 0 && is_one_file(model) && i < 2; i++)
        assert_utf8(check_random_save(&model, &random));
    model_release(model);
}

const struct fuzz_target saves_target = {"saves", prepare, test_input, mutant_change_number};
