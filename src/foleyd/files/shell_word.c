#include "foleyd/files/shell_word.h"

#include <string.h>

#include "base/text.h"
#include "os/files.h"

void shell_word_print(FILE *stream, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+";
    char clean[PATH_MAX];
    text_clean(clean, sizeof clean, text, false);
    if (clean[strspn(clean, plain)] == '\0') {
        fputs(clean, stream);
        return;
    }
    fputc('\'', stream);
    for (const char *at = clean; *at; at++)
        fprintf(stream, *at == '\'' ? "'\\%c'" : "%c", *at);
    fputc('\'', stream);
}
