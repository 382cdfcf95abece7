/* A series is a named run of games that the referee starts by itself, such as a league.
 * This is what every kind shares. Like a game, one is loaded for one transaction. */
#ifndef DAEMON_REFEREE_CLUB_SERIES_H
#define DAEMON_REFEREE_CLUB_SERIES_H

#include "daemon/referee/core/notices.h"
#include "daemon/referee/play/founding.h"
#include "daemon/store/club/series.h"

enum { MOST_MEMBERS = 32 };

struct loaded_series {
    struct transaction *transaction;
    struct series_row row;
    struct series_members members;
    const struct series_kind *kind;
};

struct series_kind {
    const char *name; /* stored; `series.kind.NAME` is its sentence */

    /* Does all that is now to be done, which may be nothing. It is called as the
     * transaction closes in which the series was made or stirred, a member withdrew, or
     * a game of it ended, paused or resumed. It is also called with `is_due` once
     * `row.due` has passed and all that was written by then has been answered;
     * `row.due` is then NEVER. It sets `row.round`, `row.due` and `row.is_over`. After
     * a fault all that it did is undone, the host is told, and it is tried again later
     * with `is_due`. */
    bool (*advance)(struct loaded_series *series, bool is_due, struct fault *fault);

    /* Where it stands, in a few words: "round 2 of 7". */
    const char *(*progress)(const struct loaded_series *series);

    /* Adds its tables. They are public, so they hold no address and no secret. */
    void (*describe)(const struct loaded_series *series, struct document *document);

    /* What that member is known to have written, outside any game under way. False,
     * with nothing done, if it is not meant for this series. It must change no game:
     * it sets `row.stirred` instead. `answers` is for the news. May be NULL. */
    bool (*hear)(struct loaded_series *series, int32_t member, const char *text,
                 const char *answers);

    bool allows_withdrawal; /* `advance` heeds `has_withdrawn` */
    bool forfeits_silence;  /* where any other game would be paused */
};

/* Closed by NULL. */
extern const struct series_kind *const series_kinds[];

struct series_plan {
    const char *name;
    const struct series_kind *kind;
    struct series_members members; /* a NULL name is made from the address */
    const char *host_plays; /* a member, as series_find_member takes one; or NULL */
    int64_t turn_time;
    enum series_page page;
    struct watcher_rows watchers; /* these two as in a game_plan */
    bool has_own_webhooks;
};

/* Stores it. The caller then adds its kind's own rows, and calls series_begin. After a
 * fault in either, the transaction must be abandoned. */
struct loaded_series *series_found(struct transaction *transaction,
                                   const struct series_plan *plan, struct fault *fault);
bool series_begin(struct loaded_series *series, struct fault *fault);

/* NULL if there is none. */
struct loaded_series *loaded_series_open(struct transaction *transaction, int64_t id);
struct loaded_series *loaded_series_named(struct transaction *transaction,
                                          const char *name, struct fault *fault);
void loaded_series_save(const struct loaded_series *series);

/* By address or by name, whatever its case. NONE if there is none. */
int32_t series_find_member(const struct loaded_series *series, const char *written);

/* Starts a game of the present round, and gives its id, or 0. The plan needs only its
 * sources, its entrants and the end of its name: "2a" gives "spring-2a". */
int64_t series_start_game(struct loaded_series *series, struct game_plan plan,
                          struct fault *fault);

/* Those seats give up a game that is not over, even a paused one. `why` is the key of
 * the sentence that its players are sent. */
void series_forfeit(struct loaded_game *loaded, uint32_t seats, const char *why);

/* For seats that have missed too many deadlines. False, with nothing done, unless the
 * game's series has them forfeit it. */
bool series_punish_silence(struct loaded_game *loaded, uint32_t seats);

/* The fault is a sentence for the member or the host. */
bool series_may_withdraw(const struct loaded_series *series, int32_t member,
                         struct fault *fault);

/* Marks the member as withdrawn, and tells them. The caller saves the series. */
void series_withdraw(struct loaded_series *series, int32_t member, const char *answers);

/* Advances every series that has been stirred, and gives whether there was one. Call it
 * last in a transaction that may have ended a game, once that game is saved. */
bool series_attend(struct transaction *transaction);

/* For a series whose `due` has passed. */
void series_fire(struct loaded_series *series);

#endif
