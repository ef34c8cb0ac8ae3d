/* How loud a play will be, judged before it has made any choice or run any action. */
#pragma once

struct play;

/* The gain of its loudest branch, with its own and its emitter's volume and its buses. */
float estimate_gain(struct play *play);
