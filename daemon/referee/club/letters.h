/* What a series tells its members, its watchers and whoever asks. */
#ifndef DAEMON_REFEREE_CLUB_LETTERS_H
#define DAEMON_REFEREE_CLUB_LETTERS_H

#include "daemon/referee/club/series.h"
#include "daemon/referee/core/token.h"

/* "spring (league): round 2 of 7" */
const char *series_headline(const struct loaded_series *series);

/* Its headline and its kind's tables. Anyone may see it. */
struct document *series_document(const struct loaded_series *series);

#define CLUB_PAGE "club"

/* Where the public page shows it; NULL if it does not, or there is no live table. */
const char *series_page_address(const struct loaded_series *series);

/* A reply to this letter comes to the kind's `hear`. The built-in opponent is sent
 * nothing. */
void series_tell(const struct loaded_series *series, int32_t member, struct news news);

/* The text and then the tables, to the watchers alone. */
void series_post(const struct loaded_series *series, const char *topic,
                 const char *text);

/* The same, to each member who has not withdrawn too. */
void series_announce(const struct loaded_series *series, const char *topic,
                     const char *text);

/* Whether the token has the shape of those in a series' letters: its `game` is then the
 * series, and its `seat` the member. */
bool token_is_of_series(const struct reply_token *token);
bool series_token_is_genuine(struct transaction *transaction,
                             const struct reply_token *token);

#endif
