#include "foleyctl/signals.h"

#include <signal.h>

#include "base/macros.h"

static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

static volatile sig_atomic_t has_come[NSIG];

static void note(int number)
{
    has_come[number] = true;
}

void signals_catch(int number)
{
    struct sigaction before;
    sigaction(number, NULL, &before);
    /* nohup is to be obeyed. */
    if (number != SIGHUP || before.sa_handler != SIG_IGN)
        sigaction(number, &(struct sigaction){.sa_handler = note}, NULL);
}

bool signals_take(int number)
{
    if (!has_come[number])
        return false;
    has_come[number] = false;
    return true;
}

void signals_catch_endings(void)
{
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        signals_catch(endings[i]);
}

bool signals_ask_to_end(void)
{
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (has_come[endings[i]])
            return true;
    }
    return false;
}

void signals_yield_to(int number)
{
    signal(number, SIG_DFL);
    raise(number);
    signals_catch(number);
}
