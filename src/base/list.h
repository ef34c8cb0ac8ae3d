/* Intrusive, circular, doubly linked lists. One struct serves as both head and link. */
#pragma once

#include <stdbool.h>

#include "base/macros.h"

struct list {
    struct list *next, *previous;
};

/* Visits each `type` in the list through its `member`. The body may remove the one it is on. */
#define LIST_EACH(type, item, head, member)                                          \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot stand in any */     \
    for (type *item = CONTAINER_OF((head)->next, type, member), *item##_next = NULL; \
         (char *)(item) + offsetof(type, member) != (const char *)(head) &&          \
         (item##_next = CONTAINER_OF((item)->member.next, type, member), true);      \
         (item) = item##_next)

static inline void list_init(struct list *list)
{
    list->next = list->previous = list;
}

/* Whether a head has no items, or a link is in no list. */
static inline bool list_is_empty(const struct list *list)
{
    return list->next == list;
}

static inline void list_append(struct list *head, struct list *link)
{
    link->next = head;
    link->previous = head->previous;
    head->previous->next = link;
    head->previous = link;
}

/* Appends the link unless it is in a list already. */
static inline void list_append_once(struct list *list, struct list *link)
{
    if (list_is_empty(link))
        list_append(list, link);
}

/* Does nothing to a link that is in no list. */
static inline void list_remove(struct list *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    list_init(link);
}

/* Moves all the items of `from`, in their order, to the front of `head`. */
static inline void list_prepend_all(struct list *head, struct list *from)
{
    if (list_is_empty(from))
        return;
    from->previous->next = head->next;
    head->next->previous = from->previous;
    head->next = from->next;
    head->next->previous = head;
    list_init(from);
}
