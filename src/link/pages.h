/* The pages of streamed clips that are in memory, shared by all voices. The engine says which it
 * wants; the control side has them read, and takes back those that are no longer wanted. */
#pragma once

#include <stdint.h>

#include "model/model.h"

struct pages;

/* Audio thread. The page's samples, one channel after another, PAGE_FRAMES apart; or NULL if it is
 * not in memory. They last until the end of this block. */
const float *pages_find(const struct pages *pages, const struct clip *clip, uint32_t page);

/* Audio thread. Asks for the page if need be, and keeps it for at least a second after `now`. */
void pages_want(struct pages *pages, const struct clip *clip, uint32_t page, int64_t now);

/* Audio thread. Lets the control side see what has been asked for in this block. */
void pages_publish(struct pages *pages);
