/* What every series stores, whatever its kind. A kind may have tables of its own too.
 */
#ifndef DAEMON_STORE_CLUB_SERIES_H
#define DAEMON_STORE_CLUB_SERIES_H

#include "daemon/store/games.h"
#include "parser/stored/scenario.h"

/* How much of it the live table's public page shows. These numbers are stored. */
enum series_page { PAGE_NOTHING = 0, PAGE_TABLES = 1, PAGE_LINKS = 2 };

struct series_row {
    int64_t id;
    const char *name;
    const char *kind;
    int32_t revision;  /* of the rules under which its files were read */
    int64_t turn_time; /* 0 for the host's usual */
    enum series_page page;
    const char *token_key;

    int32_t round; /* from 1; its kind counts them */
    bool is_over;
    bool stirred; /* something has happened that its kind has yet to see */
    int64_t due;  /* when its kind wants to be called for the time alone, or NEVER */
    const char *fault; /* why it could not go on when last tried, or NULL */
};

struct series_member {
    const char *address; /* on any channel, or the built-in opponent's */
    const char *name;    /* what the public may be told */
    int32_t side;        /* for a kind that has sides; else NONE */
    bool is_host;
    bool has_withdrawn;
};

struct series_members {
    struct series_member *items;
    int32_t count;
};

struct series_ids {
    int64_t *items;
    int32_t count;
};

/* What stands for a game's id in its watchers and their posts. It is its own inverse.
 */
static inline int64_t series_as_game(int64_t series)
{
    return -series;
}

/* Stores the terms, and sets the id. */
void series_add(struct store *store, struct series_row *series);

/* Stores all but the terms. */
void series_save(struct store *store, const struct series_row *series,
                 struct series_members members);
bool series_load(struct store *store, struct arena *arena, int64_t id,
                 struct series_row *series);
struct series_members series_members_of(struct store *store, struct arena *arena,
                                        int64_t series);

/* These give 0 if there is none. Names match whatever their case. */
int64_t series_named(struct store *store, const char *name);
int64_t series_of_game(struct store *store, int64_t game);
int64_t series_next_stirred(struct store *store);

/* These two have those under way first, and then the newest first. */
struct series_ids series_all(struct store *store, struct arena *arena);
struct series_ids series_of_member(struct store *store, struct arena *arena,
                                   const char *address);
struct series_ids series_due_before(struct store *store, struct arena *arena,
                                    int64_t time);

/* At or after `from`; NEVER if none is. */
int64_t series_first_due(struct store *store, int64_t from);

void series_add_game(struct store *store, int64_t series, int32_t round, int64_t game);

/* Oldest first. The round 0 stands for all. */
struct game_ids series_games(struct store *store, struct arena *arena, int64_t series,
                             int32_t round);

/* A text that it needs later, under a key of its kind's choosing. */
void series_put_file(struct store *store, int64_t series, const char *key,
                     struct source file);

/* Its text is NULL if there is none. */
struct source series_file(struct store *store, struct arena *arena, int64_t series,
                          const char *key);

#endif
