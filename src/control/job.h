/* Work that would block the control side. It is a member of whatever it works on. */
#pragma once

struct job {
    void (*work)(struct job *job); /* on any thread */
    void (*done)(struct job *job); /* then on the control side's; it may free the job */
};
