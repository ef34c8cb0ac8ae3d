/* The plain value types: numbers, flags and vectors. */
#include "base/units.h"
#include "control/addresses/types.h"
#include "control/dispatch/describe.h"

const struct value_type trigger_type = {0};

static bool read_on(struct call *call)
{
    call->command.number = 1;
    return true;
}

const struct value_type on_type = {.read = read_on};
const struct value_type off_type = {0};

static bool read_within_range(struct call *call)
{
    double number = 0;
    if (!call_value(call, &number))
        return false;
    /* A project may state a higher cutoff than a client can set. */
    bool is_from_project = call->requester == REQUESTER_MIXER_JOB;
    call->command.number =
        is_from_project ? number : clamp(number, call->row->range->min, call->row->range->max);
    return true;
}

static bool read_number(struct call *call)
{
    return call_expect(call, 1, 1, "one number") && read_within_range(call);
}

bool read_gliding(struct call *call)
{
    return call_expect(call, 1, 2, GLIDE_USAGE) && read_within_range(call) && call_glide(call);
}

struct scale scale_of_row(const struct model *model, const struct address *row,
                          const struct command *command)
{
    (void)model, (void)command;
    return row->range ? row->range->scale : (struct scale){.type = SCALE_NONE};
}

void answer_number(const struct reply *reply)
{
    reply_value(reply, osc_float(reply->command->number));
}

void answer_whole(const struct reply *reply)
{
    struct osc_argument number = osc_int(reply->command->number);
    reply_send(reply, &number, 1);
}

const struct value_type number_type = {
    .types = "f", .read = read_number, .answer = answer_number, .scale = scale_of_row};
const struct value_type gliding_type = {
    .types = "f", .read = read_gliding, .answer = answer_number, .scale = scale_of_row};
const struct value_type count_type = {.types = "i", .answer = answer_whole};

bool read_flag(struct call *call)
{
    double number = 0;
    if (!call_expect(call, 1, 1, "0 or 1") || !call_number(call, 0, &number))
        return false;
    call->command.number = number >= 0.5;
    return true;
}

void describe_flag(struct call *call, struct description *description)
{
    (void)call;
    description_set_range(description, 0, 1);
}

const struct value_type flag_type = {
    .types = "i", .describe = describe_flag, .read = read_flag, .answer = answer_whole};

static bool read_fade(struct call *call)
{
    double seconds = 0;
    if (!call_expect(call, 1, 1, "the seconds") || !call_number(call, 0, &seconds))
        return false;
    call->command.seconds = clamp(seconds, 0, MAX_SECONDS);
    return true;
}

static void describe_fade(struct call *call, struct description *description)
{
    (void)call;
    description->unit = "s";
}

const struct value_type fade_type = {.types = "f", .describe = describe_fade, .read = read_fade};

static bool read_vector(struct call *call)
{
    return call_expect(call, 3, 3, "x, y and z") && call_point(call, 0, &call->command.vector);
}

static void answer_points(const struct reply *reply, const struct vec3 *points, uint32_t count)
{
    struct osc_argument numbers[3 * MAX_ROUTE_POINTS];
    for (uint32_t i = 0; i < count; i++) {
        numbers[3 * i] = osc_float(points[i].x);
        numbers[3 * i + 1] = osc_float(points[i].y);
        numbers[3 * i + 2] = osc_float(points[i].z);
    }
    reply_send(reply, numbers, 3 * count);
}

static void answer_vector(const struct reply *reply)
{
    answer_points(reply, &reply->command->vector, 1);
}

const struct value_type vector_type = {
    .types = "fff", .read = read_vector, .answer = answer_vector};

static bool make_positions(struct call *call)
{
    struct vec3 points[MAX_POSITIONS];
    uint32_t count = call->count / 3;
    if (!call_expect(call, 3 * count, 3 * count, "x, y and z for each position"))
        return false;
    if (count > MAX_POSITIONS)
        return call_refuse(call, ERROR_LIMIT, "an emitter has at most 64 positions, not %u", count);
    for (uint32_t i = 0; i < count; i++) {
        if (!call_point(call, 3 * i, &points[i]))
            return false;
    }
    call->command.list.count = count;
    return call_queue(call, (struct attachment){points, count * sizeof *points});
}

static bool ask_positions(struct call *call)
{
    static const struct vec3 room[MAX_POSITIONS];
    return call_queue(call, (struct attachment){room, sizeof room});
}

void answer_positions(const struct reply *reply)
{
    answer_points(reply, reply->command->list.items, reply->command->list.count);
}

const struct value_type positions_type = {
    .make = make_positions, .ask = ask_positions, .answer = answer_positions};
