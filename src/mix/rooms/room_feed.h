/* A feed carries what a bus's voices send to the rooms' reverbs. It has one mono row for the
 * listener's room, and one for each slot in which another room may ring. Each bus filters its rows
 * as it does its own sound, and passes them to its parent. */
#pragma once

#include "mix/signal/buffer.h"

enum { LISTENER_ROW, FIRST_SLOT_ROW, MAX_FEED_ROWS = 32 };

struct room_feed {
    float *samples;
    struct filter *lowpass, *highpass; /* There is one of each for each row. */
    uint32_t rows;
    uint32_t open;     /* A row's bit is set if something has been added to it in this block. */
    uint32_t sounding; /* A row's bit is set if it was passed on in the block before. */
};

/* The arena must have `on_exhaustion` set. */
void room_feed_init(struct room_feed *feed, struct arena *arena, const struct mix_format *format,
                    uint32_t rows);
void room_feed_take_over(struct room_feed *feed, const struct room_feed *before);

/* Returns the row's samples, which are cleared if nothing has been added in this block. */
float *room_feed_open(struct room_feed *feed, const struct mix_format *format, uint32_t row);

/* Returns NULL if nothing has been added to the row in this block. */
const float *room_feed_row(const struct room_feed *feed, const struct mix_format *format,
                           uint32_t row);

/* Filters the rows, adds them to another feed, and ends this feed's block. */
void room_feed_pass_on(struct room_feed *feed, const struct mix_format *format, float lowpass,
                       float highpass, struct room_feed *to);
