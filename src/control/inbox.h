/* Turns what comes back from the engine into replies, errors and notices. */
#pragma once

struct control;

void inbox_drain(struct control *control);
