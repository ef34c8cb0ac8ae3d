#include "load/plugins/plugin_check.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "load/schema/field.h"
#include "os/log.h"

enum { MAX_STATE_BYTES = 1 << 20 };

/* Every generator already has these keys and addresses, and every answer to `debug` these names. */
static const char *const taken_settings[] = {"type", "bypass", "autostart", "bus", "start",
                                             "stop", "debug",  "<<",        NULL};
static const char *const taken_debug_names[] = {"type", "running", "seconds", "value", NULL};

/* Each fault_of function returns NULL, or the rest of a sentence that describes the fault. */

static const char *fault_of_name(const char *name)
{
    return name ? name_fault(name, strlen(name), false) : "is NULL";
}

static bool is_among(const char *word, const char *const *words, size_t most)
{
    for (size_t i = 0; i < most && words[i]; i++) {
        if (ascii_casecmp(word, words[i]) == 0)
            return true;
    }
    return false;
}

/* Returns 0 if any word is repeated or among `taken`, which may be NULL. */
static size_t count_words(const char *const *words, const char *const *taken)
{
    size_t count = 0;
    for (; words && words[count]; count++) {
        const char *word = words[count];
        if (is_among(word, words, count) || (taken && is_among(word, taken, SIZE_MAX)))
            return 0;
    }
    return count;
}

static bool is_range(float min, float max)
{
    return min >= -(float)FIELD_HUGE && min < max && max <= (float)FIELD_HUGE;
}

static const char *fault_of_choice(const struct foleyd_setting *setting)
{
    size_t count = setting->unit == FOLEYD_UNIT_FLAG ? 2 : count_words(setting->words, NULL);
    if (count == 0)
        return "needs words, none of them twice";
    if (setting->min != 0 || setting->max != (float)(count - 1))
        return "must run from 0 to 1 if it is a flag, else from 0 to the place of its last word";
    return setting->initial == floorf(setting->initial) ? NULL : "needs a whole initial value";
}

static const char *fault_of_setting(const struct foleyd_setting *settings, uint32_t index)
{
    const struct foleyd_setting *setting = &settings[index];
    if (is_among(setting->name, taken_settings, SIZE_MAX))
        return "has a name that is reserved";
    for (uint32_t i = 0; i < index; i++) {
        if (ascii_casecmp(setting->name, settings[i].name) == 0)
            return "is defined twice";
    }
    if ((unsigned)setting->unit > FOLEYD_UNIT_WORD)
        return "has an unknown unit";
    if (!is_range(setting->min, setting->max))
        return "needs a min below its max, both within 1e12 of 0";
    if (!(setting->initial >= setting->min && setting->initial <= setting->max))
        return "has an initial value outside its range";
    bool is_choice = setting->unit == FOLEYD_UNIT_FLAG || setting->unit == FOLEYD_UNIT_WORD;
    return is_choice ? fault_of_choice(setting) : NULL;
}

static const char *fault_of_generator(const struct foleyd_generator *generator)
{
    if (!generator->tick)
        return "has no tick function";
    if (generator->state_size > MAX_STATE_BYTES)
        return "has more than 1 MiB of state";
    if (generator->setting_count > FOLEYD_MAX_SETTINGS)
        return "has more than 16 settings";
    if (generator->setting_count > 0 && !generator->settings)
        return "counts settings, but has none";
    if (!generator->debug != !generator->debug_names)
        return "needs both debug and debug_names, or neither";
    size_t count = count_words(generator->debug_names, taken_debug_names);
    if (generator->debug && (count == 0 || count > FOLEYD_MAX_DEBUG_VALUES))
        return "needs 1 to 16 different debug names, other than type, running, seconds and value";
    return NULL;
}

static const char *fault_of_kind(const struct foleyd_kind *kind)
{
    if (!kind->to_units || !kind->from_units || !kind->mix)
        return "needs all of to_units, from_units and mix";
    if (!is_range(kind->min, kind->max))
        return "needs a min below its max, both within 1e12 of 0";
    return kind->neutral >= 0 && kind->neutral <= 1 ? NULL : "needs a neutral n from 0 to 1";
}

static bool check_name(const char *path, const char *noun, const char *name)
{
    const char *fault = fault_of_name(name);
    if (fault)
        log_error("%s: the name of a %s, \"%.127s\", %s", path, noun, name ? name : "", fault);
    return !fault;
}

static bool check(const char *path, const char *noun, const char *name, const char *fault)
{
    if (fault)
        log_error("%s: the %s \"%s\" %s", path, noun, name, fault);
    return !fault;
}

/* Checks that `text`, which is a `part` of the thing called `name`, is a valid name. */
static bool check_text(const char *path, const char *noun, const char *name, const char *part,
                       const char *text, bool may_have_slashes)
{
    const char *fault = name_fault(text, strlen(text), may_have_slashes);
    if (fault)
        log_error("%s: the %s \"%s\" has a %s, \"%.127s\", that %s", path, noun, name, part, text,
                  fault);
    return !fault;
}

static bool check_words(const char *path, const char *noun, const char *name, const char *part,
                        const char *const *words)
{
    for (; words && *words; words++) {
        if (!check_text(path, noun, name, part, *words, false))
            return false;
    }
    return true;
}

bool plugin_check_generator(const char *path, const struct foleyd_generator *generator)
{
    bool valid =
        check_name(path, "generator", generator->name) &&
        check_words(path, "generator", generator->name, "debug name", generator->debug_names) &&
        check(path, "generator", generator->name, fault_of_generator(generator));
    for (uint32_t i = 0; valid && i < generator->setting_count; i++) {
        const char *name = generator->settings[i].name;
        valid = check_name(path, "setting", name) &&
                check_words(path, "setting", name, "word", generator->settings[i].words) &&
                check(path, "setting", name, fault_of_setting(generator->settings, i));
    }
    return valid;
}

bool plugin_check_kind(const char *path, const struct foleyd_kind *kind)
{
    bool has_unit = kind->unit && kind->unit[0];
    return check_name(path, "kind", kind->name) &&
           (!has_unit || check_text(path, "kind", kind->name, "unit", kind->unit, true)) &&
           check(path, "kind", kind->name, fault_of_kind(kind));
}
