/* How loud and how far a play is by all that has been set, without waiting for it to be heard. */
#pragma once

struct play;

struct estimate {
    /* Where it is heard: of its loudest clip or, while it has none, its loudest branch. */
    float gain;
    float distance;
};

struct estimate estimate_of(struct play *play);
