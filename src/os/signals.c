#include "os/signals.h"

#include <signal.h>
#include <stddef.h>

static const int numbers[SIGNAL_KINDS] = {
    [SIGNAL_SUSPEND] = SIGTSTP,        [SIGNAL_RESUME] = SIGCONT,      [SIGNAL_RESIZE] = SIGWINCH,
    [SIGNAL_FILE_TOO_LARGE] = SIGXFSZ, [SIGNAL_BROKEN_PIPE] = SIGPIPE, [SIGNAL_INTERRUPT] = SIGINT,
    [SIGNAL_TERMINATE] = SIGTERM,      [SIGNAL_HANGUP] = SIGHUP,       [SIGNAL_QUIT] = SIGQUIT,
};

static volatile sig_atomic_t has_come[NSIG];

static void set_flag(int number)
{
    has_come[number] = true;
}

void signals_ignore(enum signal_kind kind)
{
    signal(numbers[kind], SIG_IGN);
}

void signals_catch(enum signal_kind kind)
{
    struct sigaction before;
    sigaction(numbers[kind], NULL, &before);
    /* A program under nohup goes on ignoring hang-ups. */
    if (kind != SIGNAL_HANGUP || before.sa_handler != SIG_IGN)
        sigaction(numbers[kind], &(struct sigaction){.sa_handler = set_flag}, NULL);
}

bool signals_take(enum signal_kind kind)
{
    if (!has_come[numbers[kind]])
        return false;
    has_come[numbers[kind]] = false;
    return true;
}

void signals_catch_termination(void)
{
    for (enum signal_kind kind = SIGNAL_BROKEN_PIPE; kind < SIGNAL_KINDS; kind++)
        signals_catch(kind);
}

bool signals_ask_to_terminate(void)
{
    for (enum signal_kind kind = SIGNAL_BROKEN_PIPE; kind < SIGNAL_KINDS; kind++) {
        if (has_come[numbers[kind]])
            return true;
    }
    return false;
}

void signals_raise_default(enum signal_kind kind)
{
    signal(numbers[kind], SIG_DFL);
    raise(numbers[kind]);
    signals_catch(kind);
}
