/* Polls the daemon for its statistics, meters, banks and voices, in rounds of queries. */
#pragma once

#include "base/text.h"
#include "foleyctl/client/connection.h"
#include "foleyctl/top/voice_list.h"

enum { MOST_METERS = 256, MOST_BANKS = 256 };

struct statistics {
    double real, virtual, free, budget, pool, plays, emitters, stolen, dropped;
    double errors, lost, underruns, load, latency, rate, time, memory, waits;
    char device[256], isa[32], version[32];
};

struct meter {
    char bus[NAME_MAX_BYTES + 1];
    double peak, rms; /* Both are in dBFS. */
};

enum bank_state { BANK_LOADING, BANK_LOADED, BANK_UNLOADED, BANK_STATES };

static inline const char *bank_state_name(enum bank_state state)
{
    return state == BANK_LOADING ? "loading" : state == BANK_LOADED ? "loaded" : "unloaded";
}

struct listed_bank {
    char name[NAME_MAX_BYTES + 1];
    enum bank_state state;
};

struct poller {
    struct connection *connection;
    bool present;
    int failure; /* This is an errno once a round has failed. */
    struct statistics statistics;
    struct meter meters[MOST_METERS];
    uint32_t bus_count; /* There may be more buses than meters. */
    struct listed_bank banks[MOST_BANKS];
    uint32_t bank_count; /* The count includes banks beyond MOST_BANKS. */
    bool has_queued;     /* In the last round, a group had plays in its queue. */
    struct voice_list voices;
    uint32_t listings; /* So many voice lists have come. */

    struct round {
        bool open, lists, has_queued;
        int32_t token;
        uint32_t replies, buses, banks, groups;
        struct voice_list voices;
    } round;
    double due_at; /* The next round is due at this time, or the present one times out. */
    double listing_due_at;
};

/* Asks what is due, and takes what replies have come, without waiting. Returns true if a round has
 * ended. */
bool poller_advance(struct poller *poller);
/* Waits until there is more to do, a signal comes, or `file` (which may be -1) can be read. */
void poller_wait(const struct poller *poller, int file);
void poller_free(struct poller *poller);
