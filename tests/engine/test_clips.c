/* One clip, from its file to the speakers. */
#include "support/studio.h"

TEST(a_mono_clip_is_3_db_down_in_each_speaker)
{
    const struct take *take = perform("events: {a: tone1000.wav}", "0 /post/a", .seconds = 1);
    assert_near(tone_level_in(take, LEFT, 1000, 0, 1), -3.01, 0.005);
    assert_near(tone_level_in(take, RIGHT, 1000, 0, 1), -3.01, 0.005);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mono_clip_is_3_db_down_in_each_speaker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
