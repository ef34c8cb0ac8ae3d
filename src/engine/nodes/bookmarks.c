#include "engine/nodes/tree.h"

enum { MAX_BOOKMARKS = 4096 };

struct bookmark {
    struct list of_play;
    uint32_t id, index;
    struct entry_point point;
};

void bookmarks_init(struct pool *pool, struct arena *arena)
{
    pool_init(pool, arena, MAX_BOOKMARKS, sizeof(struct bookmark));
}

static struct bookmark *find(const struct play *play, uint32_t id, uint32_t index)
{
    LIST_EACH(struct bookmark, bookmark, &tree_of(play)->bookmarks, of_play) {
        if (bookmark->id == id && bookmark->index == index)
            return bookmark;
    }
    return NULL;
}

static void forget(const struct play *play, struct bookmark *bookmark)
{
    list_remove(&bookmark->of_play);
    pool_give(&tree_of(play)->nodes->bookmarks, bookmark);
}

struct entry_point bookmark_get(const struct play *play, uint32_t id, uint32_t index)
{
    const struct bookmark *bookmark = find(play, id, index);
    return bookmark ? bookmark->point : (struct entry_point){0};
}

void bookmark_set(struct play *play, uint32_t id, uint32_t index, struct entry_point point)
{
    struct play_tree *tree = tree_of(play);
    struct bookmark *bookmark = find(play, id, index);
    if (bookmark)
        forget(play, bookmark);
    bookmark = point.kind != ENTRY_AT_START ? pool_take(&tree->nodes->bookmarks) : NULL;
    if (!bookmark)
        return;
    *bookmark = (struct bookmark){.id = id, index, point};
    list_append(&tree->bookmarks, &bookmark->of_play);
}

void bookmarks_free(struct play *play)
{
    LIST_EACH(struct bookmark, bookmark, &tree_of(play)->bookmarks, of_play)
        forget(play, bookmark);
}
