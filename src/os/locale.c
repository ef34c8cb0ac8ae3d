#include "os/locale.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>

bool locale_use_plain(struct saved_locale *saved)
{
    saved->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (saved->plain)
        saved->previous = uselocale(saved->plain);
    return saved->plain;
}

void locale_restore(const struct saved_locale *saved)
{
    uselocale(saved->previous);
    freelocale(saved->plain);
}

bool locale_is_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

int locale_character_width(wchar_t character)
{
    return wcwidth(character);
}
