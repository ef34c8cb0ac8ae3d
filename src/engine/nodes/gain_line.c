#include "engine/nodes/gain_line.h"

#include "engine/nodes/fade_level.h"

float gain_line_at(const struct node *node, int64_t frame)
{
    return glide_at(&node->player.voice_fade, frame) *
           fade_level(node, frame - node->play->clock.lag);
}

static double next_corner(const struct node *node, int64_t frame)
{
    int64_t lag = node->play->clock.lag;
    return fmin(glide_next_corner(&node->player.voice_fade, frame),
                fade_next_corner(node, frame - lag) + lag);
}

void gain_line_draw(struct node *node, int64_t until)
{
    struct voice *voice = node->player.voice;
    int64_t block_start = node->play->world->clock.block_start;
    for (int64_t at = block_start + voice_gain_line_end(voice), end = 0; at < until; at = end) {
        end = (int64_t)fmin(ceil(next_corner(node, at)), until);
        voice_extend_gain_line(voice, (struct gain_segment){(uint32_t)(end - block_start),
                                                            gain_line_at(node, at),
                                                            gain_line_at(node, end - 1)});
    }
    list_append_once(&nodes_of(node)->fading, &node->player.among_fading);
}

void gain_lines_finish_block(struct nodes *nodes)
{
    int64_t end = clock_block_end(&nodes->plays->world->clock);
    LIST_EACH(struct node, node, &nodes->fading, player.among_fading) {
        gain_line_draw(node, end);
        if (gain_line_at(node, end) == 1 && next_corner(node, end) == INFINITY)
            list_remove(&node->player.among_fading);
    }
}
