#include "foleyctl/top/keys.h"

#include <limits.h>
#include <string.h>

enum { ESCAPE = 033, DELETE = 0177 };

/* A key such as an arrow sends ESC, [ or O, numbers, and one last byte. Returns what follows the
 * sequence. */
static const char *take_sequence(struct view *view, const char *sequence)
{
    const char *last = sequence + 2 + strspn(sequence + 2, "0123456789;");
    switch (*last == '~' && last == sequence + 3 ? sequence[2] : *last) {
    case 'A':
        view->scroll--;
        break;
    case 'B':
        view->scroll++;
        break;
    case '5':
        view->scroll -= view->table_rows;
        break;
    case '6':
        view->scroll += view->table_rows;
        break;
    case 'H':
    case '1':
        view->scroll = 0;
        break;
    case 'F':
    case '4':
        view->scroll = INT_MAX / 2;
        break;
    default:
        break;
    }
    return last + (*last != '\0');
}

static void type(struct view *view, char key)
{
    char *filter = view->selection.filter;
    size_t length = strlen(filter);
    if (key == '\n' || key == '\r') {
        view->typing = false;
    } else if (key == DELETE || key == '\b') {
        while (length > 0 && (filter[--length] & 0xC0) == 0x80)
            continue;
    } else if ((unsigned char)key >= ' ' && length + 1 < sizeof view->selection.filter) {
        filter[length++] = key;
    }
    filter[length] = '\0';
    view->scroll = 0;
}

static void command(struct view *view, char key)
{
    struct selection *selection = &view->selection;
    if (key == 's')
        selection->order = (selection->order + 1) % VOICE_ORDERS;
    if (key == 'v')
        selection->scope = (selection->scope + 1) % VOICE_SCOPES;
    if (key == 's' || key == 'v')
        view->scroll = 0;
    view->typing = key == '/';
    view->frozen ^= key == 'f';
}

bool keys_press(struct view *view, const char *keys)
{
    while (*keys) {
        if (keys[0] == ESCAPE && (keys[1] == '[' || keys[1] == 'O')) {
            keys = take_sequence(view, keys);
            continue;
        }
        char key = *keys++;
        if (key == ESCAPE) {
            view->selection.filter[0] = '\0';
            view->typing = false;
        } else if (view->typing) {
            type(view, key);
        } else if (key == 'q' || key == 'Q') {
            return false;
        } else {
            command(view, key);
        }
    }
    return true;
}
