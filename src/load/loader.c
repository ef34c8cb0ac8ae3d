#include "load/loader.h"

#include <stdarg.h>
#include <stdio.h>

char *loader_text(struct loader *loader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = SCRATCH_NEW(loader, char, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

uint32_t loader_intern(struct loader *loader, enum name_space space, const char *name)
{
    return names_intern(&loader->model->names[space], &loader->model->arena, name);
}

void loader_fail(struct loader *loader, enum load_fault fault)
{
    loader->fault = MAX(loader->fault, fault);
}

bool loader_count_values(struct loader *loader, struct place place, size_t count)
{
    if (loader->value_count > MAX_PROJECT_VALUES)
        return false;
    loader->value_count += count;
    if (loader->value_count <= MAX_PROJECT_VALUES)
        return true;
    if (loader->options->mode == LOAD_DEFINITION)
        loader_fail(loader, FAULT_LIMIT);
    mistake(loader, place,
            "the project has more than 2,000,000 nodes once its aliases and globs are expanded");
    return false;
}

void marks_clear(struct loader *loader)
{
    loader->mark_round++;
}

bool marks_add(struct loader *loader, uint32_t id)
{
    uint32_t *mark = ARRAY_REACH(&loader->marks, &loader->scratch, uint32_t, id);
    bool is_new = *mark != loader->mark_round;
    *mark = loader->mark_round;
    return is_new;
}
