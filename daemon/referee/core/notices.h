/* Short letters that are neither reports nor receipts, and alerts to the host. */
#ifndef DAEMON_REFEREE_CORE_NOTICES_H
#define DAEMON_REFEREE_CORE_NOTICES_H

#include "daemon/referee/core/posting.h"

struct news {
    const char *topic; /* a few words, for the subject */
    const char *text;
    const struct document *more; /* may be NULL */
    enum letter_purpose purpose;
    const char *answers; /* these two are as in a posting */
    const struct claim *claim;
};

/* Each notice ends by saying where the game stands for its reader. FOR_CLOCK holds only
 * for a seat that is awaited. */
void notify_seat(struct loaded_game *loaded, int32_t seat, const struct news *news);
void notify_seats(struct loaded_game *loaded, uint32_t seats, const struct news *news);

/* `token` may be NULL. */
void notify_address(struct transaction *transaction, const char *address,
                    const char *token, const struct news *news);

/* Logs it, and sends it if the host has given an address. */
void alert_host(struct transaction *transaction, const char *topic, const char *text);

/* Whose move it is, and until when. */
const char *notice_standing(const struct loaded_game *loaded, int32_t seat);

/* Stops the clock and tells `seats` why. `cause` is kept for the host. */
void pause_game(struct loaded_game *loaded, const char *cause, uint32_t seats,
                const char *for_players);

/* The same, unless it is paused or over, and the host is alerted. */
void halt_game(struct loaded_game *loaded, const char *cause, uint32_t seats,
               const char *for_players);

/* Halts a game that the engine cannot load or resolve. */
void halt_for_fault(struct loaded_game *loaded, const struct fault *fault);

#endif
