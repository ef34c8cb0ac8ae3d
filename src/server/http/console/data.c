#include "server/http/console/data.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "control/project/reload_job.h"
#include "os/log.h"
#include "server/http/console/project.h"

static json_t *list_mistakes(const char *lines)
{
    json_t *list = json_array();
    while (*lines && strcmp(lines, MISTAKES_CUT) != 0) {
        char raw[1024], clean[sizeof raw];
        size_t length = strcspn(lines, "\n");
        snprintf(raw, sizeof raw, "%.*s", (int)length, lines);
        text_clean(clean, sizeof clean, raw, false);
        json_array_append_new(list, json_string(clean));
        lines += length + (lines[length] == '\n');
    }
    return list;
}

static json_t *list_entries(void)
{
    json_t *list = json_array();
    struct log_entry entry = {0};
    for (int i = 0; i < LOG_KEPT && log_entry_after(entry.number, &entry); i++)
        json_array_append_new(list, json_pack("{sI sI sb ss}", "number", (json_int_t)entry.number,
                                              "time", (json_int_t)entry.time, "isError",
                                              entry.is_error, "text", entry.text));
    return list;
}

static json_t *describe_log(const char *mistakes)
{
    return json_pack("{so sb so}", "mistakes", list_mistakes(mistakes), "areMistakesCut",
                     strstr(mistakes, "\n" MISTAKES_CUT) != NULL, "entries", list_entries());
}

json_t *console_data(struct control *control, const char *name)
{
    if (strcmp(name, "project") == 0)
        return console_project(control_model(control));
    if (strcmp(name, "log") == 0)
        return describe_log(control_mistakes(control));
    return NULL;
}
