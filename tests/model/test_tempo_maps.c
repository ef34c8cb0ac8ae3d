/* Tests the arithmetic of bars against counting beat by beat. */
#include "base/random.h"
#include "model/tempo.h"
#include "support/test.h"

enum { ENTRIES = 7, MAPS = 50 };

static struct tempo random_map(struct tempo_entry *entries, struct random *random)
{
    uint32_t count = 1 + random_below(random, ENTRIES);
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (struct tempo_entry){
            i > 0 ? entries[i - 1].bar + 1 + random_below(random, 4) : 0,
            1 + random_below(random, 7), .bpm = random_between(random, 30, 300)};
        if (i > 0)
            tempo_entry_place(&entries[i], &entries[i - 1]);
    }
    return (struct tempo){entries, count, .bars = 30};
}

static void check_beat(const struct tempo *tempo, double beat, double seconds,
                       struct bar_and_beat wanted)
{
    struct bar_and_beat count = tempo_count(tempo, beat + 0.25);
    assert_true(count.bar == wanted.bar && count.beat == wanted.beat);
    assert_true(count.fraction == 0.25f && count.bpm == wanted.bpm);
    assert_near(tempo_time_of_beat(tempo, beat, 1000), 1000 * seconds, 1e-6);
    assert_near(tempo_beat_at_time(tempo, 1000 * seconds, 1000), beat, 1e-9);
    assert_int_equal(tempo_line_kind(tempo, beat), wanted.beat == 1 ? QUANTIZE_BAR : QUANTIZE_BEAT);
    assert_near(tempo_beat_in_bar(tempo, wanted.bar - 1, wanted.beat - 1), beat, 0);
}

TEST(every_conversion_agrees_with_counting)
{
    struct random random = {1};
    struct tempo_entry entries[ENTRIES];
    for (int map = 0; map < MAPS; map++) {
        struct tempo tempo = random_map(entries, &random);
        const struct tempo_entry *entry = entries;
        double seconds = 0;
        for (uint32_t bar = 0, beat = 0; bar < tempo.bars; bar++) {
            entry += entry + 1 < entries + tempo.count && entry[1].bar == bar;
            assert_near(tempo_seconds_after(&tempo, 0, (struct written_time){bar, TIME_IN_BARS}),
                        seconds, 1e-9);
            for (uint32_t in_bar = 0; in_bar < entry->beats; in_bar++) {
                check_beat(&tempo, beat++, seconds,
                           (struct bar_and_beat){(int32_t)bar + 1, (int32_t)in_bar + 1,
                                                 .bpm = (float)entry->bpm});
                seconds += 60 / entry->bpm;
            }
        }
        assert_near(tempo_end(&tempo, 1), seconds, 1e-9);
    }
}

TEST(a_pickup_is_in_bar_0_however_long_it_is)
{
    const struct tempo tempo = {&(struct tempo_entry){.beats = 4, .bpm = 120}, .count = 1};
    struct bar_and_beat count = tempo_count(&tempo, -0.5);
    assert_true(count.bar == 0 && count.beat == 4 && count.fraction == 0.5f);
    count = tempo_count(&tempo, -7);
    assert_true(count.bar == 0 && count.beat == 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_conversion_agrees_with_counting),
        cmocka_unit_test(a_pickup_is_in_bar_0_however_long_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
