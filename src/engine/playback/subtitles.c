#include "engine/playback/subtitles.h"

#include "engine/nodes/length.h"
#include "engine/plays/labels.h"
#include "model/subtitle.h"

/* How well a file fits the labels in force, from worst to best. */
enum fit { FIT_NONE, FIT_ANY_LABEL, FIT_FALLBACK, FIT_OWN_LABELS, FIT_COUNT };

/* The labels are the play's, or those of a post of the event if the play is NULL. */
struct label_source {
    const struct plays *plays;
    const struct event_def *event;
    const struct play *play;
};

static enum fit fit_of(const struct subtitle_file *file, const struct label_source *labels)
{
    const struct path_selectors *selectors = file->selectors;
    if (selectors->count == 0)
        return FIT_ANY_LABEL;
    struct label_indexes indexes = {{0}};
    for (uint32_t i = 0; i < selectors->count; i++) {
        const struct variable_def *def = selectors->defs[i];
        indexes.of[i] = variable_label_index_or_none(
            def, labels->play ? play_label(labels->play, def)
                              : event_label(labels->plays, labels->event, def));
    }
    struct tried_combinations tried =
        combination_tried(selectors, combination_join(selectors, indexes));
    return file->combination == tried.own        ? FIT_OWN_LABELS
           : file->combination == tried.fallback ? FIT_FALLBACK
                                                 : FIT_NONE;
}

/* A play that outlasts its bank keeps that bank's text. */
static uint64_t bank_rank(const struct model *model, uint32_t bank, const struct event_def *event)
{
    bool has_outlasted = bank == event->bank && !model_has_loaded(model, bank);
    return has_outlasted ? UINT32_MAX : model_bank_rank(model, bank);
}

/* The bank that was loaded last wins, within a bank the file that fits best, and then the one
 * whose path names more selectors. */
static const char *choose(const struct label_source *labels)
{
    struct world *world = labels->plays->world;
    const char *text = NULL;
    uint64_t best = 0;
    for (const struct subtitle *each =
             shared_array_get(&world->model->subtitles, labels->event->id);
         each; each = each->next) {
        world->budget.walk_cost++;
        uint64_t rank = bank_rank(world->model, each->file->bank, labels->event);
        enum fit fit = rank > 0 ? fit_of(each->file, labels) : FIT_NONE;
        uint64_t score =
            (rank * FIT_COUNT + fit) * (MAX_PATH_SELECTORS + 1) + each->file->selectors->count;
        if (fit != FIT_NONE && score > best) {
            best = score;
            text = each->text;
        }
    }
    return text;
}

const char *subtitles_of_event(const struct plays *plays, const struct event_def *event)
{
    return choose(&(struct label_source){plays, event, NULL});
}

void subtitles_report(const struct play *play)
{
    const char *text = choose(&(struct label_source){play->plays, play->event, play});
    if (!text)
        return;
    double frames = play_frames(play, length_of_play(play));
    uint32_t length = frames < 0 || frames >= NO_ID ? NO_ID : (uint32_t)frames;
    play_send_report(play, (struct report){REPORT_SUBTITLE, play_key(play), play->event->id, length,
                                           .text = text});
}
