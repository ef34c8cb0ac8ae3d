/* Draws the upper part of the view: the daemon, its load and voice counts, and the buses' meters.
 */
#pragma once

#include "foleyctl/top/page.h"
#include "foleyctl/top/poller.h"

void summary_draw(struct page *page, const struct poller *poller);
