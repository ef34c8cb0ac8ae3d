#include "load/yaml/context.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/utf8.h"

char *scratch_format(struct yaml_context *yaml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = SCRATCH_NEW(yaml, char, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

const char *scratch_compose(struct yaml_context *yaml, const char *text)
{
    char buffer[UTF8_COMPOSED_BYTES];
    return utf8_compose(buffer, sizeof buffer, text) == text ? text
                                                             : scratch_format(yaml, "%s", buffer);
}

struct input_file *input_file_create(struct yaml_context *yaml, const char *path)
{
    struct input_file *file = SCRATCH_NEW(yaml, struct input_file, 1);
    file->display_path =
        scratch_format(yaml, "%s%s", path[0] == '/' ? "" : yaml->display_folder, path);
    file->path = path;
    file->order = yaml->diagnostics.file_count++;
    return file;
}

bool count_values(struct yaml_context *yaml, struct location location, size_t count)
{
    if (yaml->value_count > MAX_PROJECT_VALUES)
        return false;
    yaml->value_count += count;
    if (yaml->value_count <= MAX_PROJECT_VALUES)
        return true;
    mistake(yaml, location,
            "the project has more than 2,000,000 nodes once its aliases and globs are expanded");
    return false;
}

void seen_clear(struct yaml_context *yaml)
{
    yaml->seen_round++;
}

bool seen_add(struct yaml_context *yaml, uint32_t id)
{
    uint32_t *round = ARRAY_REACH(&yaml->seen, &yaml->scratch, uint32_t, id);
    bool is_new = *round != yaml->seen_round;
    *round = yaml->seen_round;
    return is_new;
}

void context_report_out_of_memory(struct yaml_context *yaml, const char *path)
{
    if (yaml->borrowed)
        yaml->give_back(yaml->borrowed);
    diagnostics_report_failure(&yaml->diagnostics, path, "out of memory");
}
