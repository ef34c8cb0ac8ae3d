#include "foleyctl/top/screen.h"

#include <stdlib.h>
#include <string.h>

#include "os/descriptor.h"
#include "os/stdio_streams.h"

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text != '\0');
}

void screen_show(struct screen *screen, char *lines)
{
    char *changes = NULL;
    size_t size = 0;
    FILE *file = stdio_open_memory(&changes, &size);
    const char *old = screen->shown ? screen->shown : "";
    int row = 1;
    for (const char *line = lines; file && *line; line = next_line(line), old = next_line(old)) {
        size_t length = strcspn(line, "\n");
        if (strncmp(line, old, length + 1) != 0)
            fprintf(file, "\033[%dH%.*s", row, (int)length, line);
        row++;
    }
    if (file && fclose(file) == 0)
        file_write(STANDARD_OUTPUT, changes, size);
    free(changes);
    free(screen->shown);
    screen->shown = lines;
}

void screen_forget(struct screen *screen)
{
    free(screen->shown);
    screen->shown = NULL;
}
