/* What is known of the daemon, kept fresh by rounds of queries. */
#pragma once

#include "base/text.h"
#include "foleyctl/connection.h"
#include "foleyctl/top/roll.h"

enum { MOST_METERS = 256 };

struct statistics {
    double real, virtual, free, budget, pool, plays, emitters, stolen, dropped;
    double errors, lost, underruns, load, latency, rate, time;
    char device[256], isa[32], version[32];
};

struct meter {
    char bus[NAME_MAX_BYTES + 1];
    double peak, rms; /* dBFS */
};

struct survey {
    struct connection *connection;
    bool present;
    int absence; /* an errno, once a round has failed */
    struct statistics statistics;
    struct meter meters[MOST_METERS];
    uint32_t bus_count; /* may be more than there are meters */
    struct roll roll;
    uint32_t listings; /* rolls so far */

    struct round {
        bool open, lists;
        int32_t token;
        uint32_t replies, buses;
        struct roll roll;
    } round;
    double due_at; /* the next round; or the end of patience with this one */
    double listing_due_at;
};

/* Asks what is due, and takes what replies have come, without waiting. True if there is news. */
bool survey_advance(struct survey *survey);
/* Waits until there is more to do, a signal comes, or `file` (which may be -1) can be read. */
void survey_wait(const struct survey *survey, int file);
void survey_free(struct survey *survey);
