#include "os/stdio_streams.h"

FILE *stdio_open_memory(char **text, size_t *size)
{
    return open_memstream(text, size);
}

int64_t stdio_read_line(FILE *file, char **line, size_t *capacity)
{
    return getline(line, capacity, file);
}
