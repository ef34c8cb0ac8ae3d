#include "osc/script.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "osc/character.h"
#include "osc/script_line.h"

/* Numbers whose power of ten is in this range are printed without an exponent. */
enum { LEAST_PLAIN_POWER = -4, MOST_PLAIN_POWER = 15 };

static void print_quoted(FILE *file, const char *text)
{
    putc('"', file);
    for (size_t size = 0; *text; text += size) {
        size = character_size(text);
        if (*text == '"' || *text == '\\')
            fprintf(file, "\\%c", *text);
        else if (*text == '\n')
            fputs("\\n", file);
        else if (script_can_spell(text))
            fwrite(text, 1, size, file);
        else if (text[0] != '\r' || text[1] != '\n')
            putc('?', file);
    }
    putc('"', file);
}

/* Beyond ASCII there are other spaces, so anything there is quoted. */
static bool can_stand_bare(const char *address)
{
    for (const unsigned char *at = (const unsigned char *)address; *at; at++)
        if (*at <= ' ' || *at >= 0x7F || *at == '"' || *at == '#')
            return false;
    return address[0] != '\0';
}

/* Writes the fewest digits that read back as `number`, as "-1.25e+02", and returns how many. */
static int shortest(char *text, size_t size, float number)
{
    /* A normal float that needs fewer digits prints them with trailing zeroes, dropped below. */
    int digits = isnormal(number) ? FLT_DIG : 1;
    for (;; digits++) {
        snprintf(text, size, "%.*e", digits - 1, number);
        if (digits == FLT_DECIMAL_DIG || strtof(text, NULL) == number)
            break;
    }
    for (const char *last = strchr(text, 'e') - 1; digits > 1 && *last == '0'; last--)
        digits--;
    return digits;
}

static void print_float(FILE *file, float number)
{
    if (!isfinite(number)) {
        fputs(isnan(number) ? "nan" : number < 0 ? "-inf" : "inf", file);
        return;
    }
    char text[32];
    int digits = shortest(text, sizeof text, number);
    int power = (int)strtol(strchr(text, 'e') + 1, NULL, 10);
    if (power < LEAST_PLAIN_POWER || power > MOST_PLAIN_POWER)
        fprintf(file, "%.*e", digits - 1, strtod(text, NULL));
    else
        fprintf(file, "%.*f", MAX(digits - 1 - power, 1), strtod(text, NULL));
}

void script_print(FILE *file, const struct osc_message *message)
{
    if (can_stand_bare(message->address))
        fputs(message->address, file);
    else
        print_quoted(file, message->address);
    for (uint32_t i = 0; i < message->count; i++) {
        const struct osc_argument *argument = &message->arguments[i];
        putc(' ', file);
        if (argument->type == OSC_INT)
            fprintf(file, "%" PRId64, osc_whole(argument));
        else if (argument->type == OSC_FLOAT)
            print_float(file, osc_single(argument));
        else
            print_quoted(file, argument->type == OSC_TEXT ? argument->text : "?");
    }
    putc('\n', file);
}
