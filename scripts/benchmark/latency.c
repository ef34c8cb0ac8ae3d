/* Measures the time from sending a post until the running daemon makes the block with its first
 * sample. */
#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "remote.h"
#include "scenes.h"
#include "stopwatch.h"

enum { POSTS = 500, CLICK_FRAMES = 32 };

static void write_project(void)
{
    float click[CLICK_FRAMES];
    for (int i = 0; i < CLICK_FRAMES; i++)
        click[i] = 0.5f;
    folder_write_clip(folder_path("click.wav"), click, CLICK_FRAMES);
    FILE *project = folder_create("foley.yaml");
    fputs("events: {click: click.wav}\n", project);
    folder_finish(project);
}

/* Turns the times of sending into the delays until the clicks of the recording. */
static void find_delays(double *times, double origin)
{
    size_t frames = 0, clicks = 0;
    float *samples = folder_read_sound(folder_path("mix.wav"), &frames);
    for (size_t i = 1; i < frames && clicks < POSTS; i++) {
        if (samples[i] > 0.1f && samples[i - 1] <= 0.1f) {
            times[clicks] = origin + (double)i / RATE - times[clicks];
            clicks++;
        }
    }
    free(samples);
    require(clicks == POSTS, "hear every post");
}

static void measure(bool over_tcp)
{
    struct remote remote;
    struct random random = {1};
    double times[POSTS];
    /* The origin is when frame 0 was made. No answer arrives before the time that it reports. */
    double origin = INFINITY;
    remote_start_foleyd(&remote, folder_path("foley.yaml"), folder_path("mix.wav"));
    if (over_tcp)
        remote_switch_to_tcp(&remote);
    for (int i = 0; i < POSTS; i++) {
        sleep_seconds(random_between(&random, 0, 2.0 * BLOCK / RATE));
        times[i] = wall_seconds();
        remote_send(&remote, "/post/click");
        double time = remote_ask(&remote, "/stat/time");
        origin = fmin(origin, wall_seconds() - time);
    }
    double output = remote_ask(&remote, "/stat/latency");
    sleep_seconds(0.1);
    remote_stop(&remote);
    find_delays(times, origin);

    printf("%-10s %7.2f %7.2f %7.2f %7.2f\n", over_tcp ? "TCP" : "UDP",
           1e3 * quantile(times, POSTS, 0.5), 1e3 * quantile(times, POSTS, 0.99),
           1e3 * quantile(times, POSTS, 1), 1e3 * output);
}

void latency(void)
{
    write_project();
    printf("From a post to the block with its first sample, in ms; a block lasts %.2f.\n"
           "The limiter and the null device then add the last column.\n",
           1e3 * BLOCK / RATE);
    printf("%-10s %7s %7s %7s %7s\n", "", "median", "99%", "longest", "output");
    measure(false);
    measure(true);
}
