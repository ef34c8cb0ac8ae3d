/* libmysofa only parses here. Its own normalising, resampling and interpolation would each change
 * the levels or the delays. */
#include "assets/sofa.h"

#include <errno.h>
#include <mysofa.h>
#include <stdio.h>
#include <string.h>

#include "os/files.h"

#define CONVENTION "SimpleFreeFieldHRIR"

enum { RECEIVERS = 2, MOST_MEASUREMENTS = 100000, LONGEST_RESPONSE = 65536 };
enum { LOWEST_RATE = 8000, HIGHEST_RATE = 768000 };

/* Within these bounds, squares and their sums stay far from the limits of a float. */
#define LARGEST_VALUE 1e10f
#define SMALLEST_VALUE 1e-10f

const char *sofa_default_path(void)
{
    return DEFAULT_SOFA;
}

/* Returns the largest magnitude, or infinity if a value is not a number. */
static float peak_of(const struct MYSOFA_ARRAY *array)
{
    float peak = 0;
    for (size_t i = 0; i < array->elements; i++) {
        float magnitude = isnan(array->values[i]) ? INFINITY : fabsf(array->values[i]);
        peak = magnitude > peak ? magnitude : peak;
    }
    return peak;
}

static bool has_size(const struct MYSOFA_ARRAY *array, uint64_t count)
{
    return array->values && array->elements == count;
}

static bool has_delay_for_each(const struct MYSOFA_HRTF *file)
{
    return has_size(&file->DataDelay, (uint64_t)file->M * RECEIVERS);
}

/* Each of these functions returns a cause, or NULL if all is well. */

static const char *check_shape(const struct MYSOFA_HRTF *file)
{
    if (file->M == 0 || file->N == 0)
        return "it holds no responses";
    if (file->M > MOST_MEASUREMENTS || file->N > LONGEST_RESPONSE)
        return "its responses are too many or too long";
    bool fits = file->R == RECEIVERS && has_size(&file->SourcePosition, 3 * file->M) &&
                has_size(&file->DataIR, (uint64_t)file->M * RECEIVERS * file->N) &&
                has_size(&file->DataSamplingRate, 1) &&
                (file->DataDelay.elements == 0 || has_size(&file->DataDelay, RECEIVERS) ||
                 has_delay_for_each(file));
    return fits ? NULL : "it does not hold one position and two responses for each measurement";
}

static const char *check_values(const struct MYSOFA_HRTF *file)
{
    float rate = file->DataSamplingRate.values[0], peak = peak_of(&file->DataIR);
    if (!(rate >= LOWEST_RATE && rate <= HIGHEST_RATE))
        return "its sample rate is not from 8000 to 768000";
    if (peak > LARGEST_VALUE)
        return "its responses hold samples that are huge or are no numbers";
    if (peak < SMALLEST_VALUE)
        return "its responses are silent";
    if (peak_of(&file->DataDelay) > rate)
        return "its delays are longer than a second or are no numbers";
    if (peak_of(&file->SourcePosition) > LARGEST_VALUE)
        return "its positions are huge or are no numbers";
    return NULL;
}

static const char *copy_arrays(struct sofa *sofa, struct arena *arena,
                               const struct MYSOFA_HRTF *file)
{
    *sofa = (struct sofa){
        .rate = file->DataSamplingRate.values[0], .count = file->M, .length = file->N};
    sofa->positions = ARENA_NEW(arena, struct vec3, sofa->count);
    sofa->responses = ARENA_NEW(arena, float, file->DataIR.elements);
    sofa->delays = arena_alloc(arena, sofa->count, RECEIVERS * sizeof(float));
    if (!sofa->positions || !sofa->responses || !sofa->delays)
        return "out of memory";
    memcpy(sofa->responses, file->DataIR.values, file->DataIR.elements * sizeof(float));
    for (size_t i = 0; i < sofa->count * RECEIVERS && file->DataDelay.elements > 0; i++)
        sofa->delays[i] = file->DataDelay.values[i % file->DataDelay.elements];
    for (size_t i = 0; i < sofa->count; i++) {
        const float *position = file->SourcePosition.values + 3 * i;
        sofa->positions[i] = (struct vec3){position[0], position[1], position[2]};
        if (vec3_length(sofa->positions[i]) < SMALLEST_VALUE)
            return "one of its sources lies in the middle of the head";
    }
    return NULL;
}

static const char *take_data(struct sofa *sofa, struct arena *arena, struct MYSOFA_HRTF *file)
{
    const char *cause = check_shape(file);
    if (cause)
        return cause;
    /* Real files disagree about where their receivers are, so only their order counts. */
    int error = mysofa_check(file);
    if (error != MYSOFA_OK && error != MYSOFA_INVALID_RECEIVER_POSITIONS)
        return "it does not keep to the rules of " CONVENTION;
    mysofa_tocartesian(file);
    cause = check_values(file);
    return cause ? cause : copy_arrays(sofa, arena, file);
}

static const char *check_file(const char *path)
{
    if (!file_is_readable(path))
        return strerror(errno);
    /* Reading a pipe could wait for ever. */
    return file_status(path).type == FILE_REGULAR ? NULL : "it is not a regular file";
}

static const char *convention_of(const struct MYSOFA_HRTF *file)
{
    for (const struct MYSOFA_ATTRIBUTE *at = file->attributes; at; at = at->next) {
        if (at->name && at->value && strcmp(at->name, "SOFAConventions") == 0)
            return at->value;
    }
    return "not named";
}

static bool refuse(const char *text, char *cause, size_t size)
{
    snprintf(cause, size, "%s", text);
    return false;
}

static bool take_file(struct sofa *sofa, struct arena *arena, struct MYSOFA_HRTF *file, char *cause,
                      size_t size)
{
    const char *convention = convention_of(file);
    if (strcmp(convention, CONVENTION) != 0) {
        int printable = 0;
        while (printable < 40 && convention[printable] >= ' ' && convention[printable] <= '~')
            printable++;
        snprintf(cause, size, "its convention is %.*s, but must be " CONVENTION, printable,
                 convention);
        return false;
    }
    const char *fault = take_data(sofa, arena, file);
    return !fault || refuse(fault, cause, size);
}

bool sofa_read(struct sofa *sofa, struct arena *arena, const char *path, char *cause, size_t size)
{
    const char *fault = check_file(path);
    if (fault)
        return refuse(fault, cause, size);
    int error = MYSOFA_OK;
    /* libmysofa would take a dash for the standard input. */
    struct MYSOFA_HRTF *file = mysofa_load(strcmp(path, "-") == 0 ? "./-" : path, &error);
    bool is_read = file && error == MYSOFA_OK
                       ? take_file(sofa, arena, file, cause, size)
                       : refuse("it is not a SOFA file of a head, or is damaged", cause, size);
    if (file)
        mysofa_free(file);
    return is_read;
}
