/* A job is work that would block the control thread. It is a member of whatever it works on. */
#pragma once

struct job {
    void (*work)(struct job *job); /* This runs first, on any thread. */
    void (*done)(struct job *job); /* This runs on the control thread, and may free the job. */
};
