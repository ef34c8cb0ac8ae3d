#include "os/locale.h"

#include <locale.h>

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
