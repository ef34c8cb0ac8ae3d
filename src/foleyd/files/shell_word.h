/* Quotes users' text for the command lines that foleyd suggests. */
#pragma once

#include <stdio.h>

/* Prints the text as one word for a shell, on one line. */
void shell_word_print(FILE *stream, const char *text);
