/* How loud and how far a play is by all that has been set, without waiting for it to be heard. */
#pragma once

struct play;

struct estimate {
    float
        gain; /* where it is heard: of its loudest clip or, while it has none, its loudest branch */
    float distance;
};

struct estimate estimate_of(struct play *play);
