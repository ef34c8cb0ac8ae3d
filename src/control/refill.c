#include "control/refill.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "control/state.h"
#include "link/pages.h"
#include "model/stream.h"

/* Few enough reads at once that a slow disk is not kept busy with pages whose time has passed. */
enum { MAX_READING = 64, SWEEPS_A_SECOND = 8 };

struct page {
    struct list link;
    struct job job;
    struct control *control;
    struct page_request request;
    float *samples;
    int error;
    int64_t retry_at; /* while it is in `failed` */
    uint64_t mark;    /* while it is in `retired` */
};

void refill_init(struct refill *refill)
{
    list_init(&refill->waiting);
    list_init(&refill->failed);
    list_init(&refill->lent);
    list_init(&refill->retired);
}

void refill_expect(struct refill *refill, const struct model *model)
{
    for (uint32_t id = 0; id < model->names[NAMES_CLIP].count; id++) {
        const struct clip *clip = model_definition(model, NAMES_CLIP, id);
        refill->has_streams |= clip && clip->stream;
    }
}

static void move_page(struct page *page, struct list *list)
{
    list_remove(&page->link);
    list_append(list, &page->link);
}

static void free_page(struct page *page)
{
    list_remove(&page->link);
    clip_free(page->request.clip);
    free(page->samples);
    free(page);
}

void refill_free(struct refill *refill)
{
    struct list *lists[] = {&refill->waiting, &refill->failed, &refill->lent, &refill->retired};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        LIST_EACH(struct page, page, lists[i], link) {
            pages_withdraw(page->request, INT64_MAX); /* the model may outlive this */
            free_page(page);
        }
    }
}

static void report_failure(struct control *control, const struct clip *clip, int error)
{
    if (clip->stream->has_failed)
        return;
    clip->stream->has_failed = true;
    log_error("cannot stream \"%s\" from its cache file %s: %s",
              model_name(control->model, NAMES_CLIP, clip->id), clip->stream->path,
              error == EBADMSG ? "it is damaged, and will be made again at the next load"
                               : strerror(error));
}

/* On a worker. */
static void read_page(struct job *job)
{
    struct page *page = CONTAINER_OF(job, struct page, job);
    const struct clip *clip = page->request.clip;
    page->samples = malloc(clip_page_bytes(clip));
    page->error = page->samples ? stream_read(clip, page->request.page, page->samples) : ENOMEM;
}

static void finish_reading(struct job *job)
{
    struct page *page = CONTAINER_OF(job, struct page, job);
    struct control *control = page->control;
    struct refill *refill = &control->refill;
    refill->reading--;
    if (!page->error) {
        pages_provide(page->request, page->samples);
        list_append(&refill->lent, &page->link);
        return;
    }
    report_failure(control, page->request.clip, page->error);
    free(page->samples);
    page->samples = NULL;
    refill->bytes -= clip_page_bytes(page->request.clip);
    page->retry_at = control_now(control) + control->link->rate;
    list_append(&refill->failed, &page->link);
}

static void take_requests(struct control *control)
{
    struct page_request request;
    while (pages_take_request(control->link->pages, &request)) {
        struct page *page = malloc(sizeof *page);
        if (!page) {
            /* The engine will ask again. */
            pages_withdraw(request, INT64_MAX);
            report_failure(control, request.clip, ENOMEM);
            return;
        }
        *page = (struct page){
            .job = {read_page, finish_reading}, .control = control, .request = request};
        clip_share(request.clip); /* a reload may drop it before the page is freed */
        list_append(&control->refill.waiting, &page->link);
    }
}

static void retire_unwanted(struct control *control, struct list *list, int64_t since)
{
    LIST_EACH(struct page, page, list, link) {
        if (pages_withdraw(page->request, since)) {
            page->mark = pages_mark(control->link->pages);
            move_page(page, &control->refill.retired);
        }
    }
}

/* Lets go of all that the engine has not wanted for a second. */
static void sweep(struct control *control, int64_t now)
{
    struct refill *refill = &control->refill;
    LIST_EACH(struct page, page, &refill->failed, link) {
        if (page->retry_at <= now)
            move_page(page, &refill->waiting);
    }
    int64_t since = now - control->link->rate - PAGES_WANT_GRAIN;
    retire_unwanted(control, &refill->waiting, since);
    retire_unwanted(control, &refill->lent, since);
    LIST_EACH(struct page, page, &refill->retired, link) {
        if (!pages_engine_is_past(control->link->pages, page->mark))
            break;
        if (page->samples)
            refill->bytes -= clip_page_bytes(page->request.clip);
        free_page(page);
    }
}

/* Offline, the sound must not depend on a limit to memory. */
static bool has_room(struct control *control, size_t bytes)
{
    struct refill *refill = &control->refill;
    if (!control->hooks.run_job || refill->bytes + bytes <= REFILL_MAX_BYTES)
        return true;
    if (!refill->has_warned_of_memory)
        log_warning("streams need more than %d MiB at once, so some voices are starved",
                    REFILL_MAX_BYTES >> 20);
    refill->has_warned_of_memory = true;
    return false;
}

static void start_reading(struct control *control)
{
    struct refill *refill = &control->refill;
    LIST_EACH(struct page, page, &refill->waiting, link) {
        size_t bytes = clip_page_bytes(page->request.clip);
        if (refill->reading == MAX_READING || !has_room(control, bytes))
            break;
        list_remove(&page->link);
        refill->reading++;
        refill->bytes += bytes;
        control_run_job(control, &page->job);
    }
}

void control_refill(struct control *control)
{
    struct refill *refill = &control->refill;
    if (!refill->has_streams)
        return;
    take_requests(control);
    int64_t now = control_now(control);
    if (now >= refill->next_sweep) {
        sweep(control, now);
        refill->next_sweep = now + control->link->rate / SWEEPS_A_SECOND;
    }
    start_reading(control);
}

bool refill_is_active(const struct control *control)
{
    const struct refill *refill = &control->refill;
    return refill->has_streams &&
           (!control_is_idle(control) || refill->bytes > 0 || !list_is_empty(&refill->waiting));
}
