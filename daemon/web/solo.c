#include "daemon/web/solo.h"

#include <fts.h>
#include <glib.h>
#include <stdio.h>

#include "daemon/os/service.h"
#include "daemon/referee/core/channel.h"
#include "daemon/referee/core/links.h"
#include "daemon/referee/passes.h"
#include "daemon/referee/play/founding.h"
#include "daemon/upkeep/new_home.h"
#include "daemon/web/server.h"
#include "daemon/wording/plain.h"

#define PLAYER "you"
#define SETTINGS                                                                       \
    "[referee]\naddress = referee@fieldpost.invalid\n"                                 \
    "maps = off\nattachments = off\nmails-per-hour = 1000000\n"

static bool accept_address(const char *address, struct fault *fault)
{
    (void)address;
    (void)fault;
    return true;
}

static const char *name_player(struct arena *arena, const char *address)
{
    (void)arena;
    return address;
}

static const char *name_letter(const struct transaction *transaction, const char *word)
{
    (void)transaction;
    return word;
}

static bool pack_nothing(const struct transaction *transaction,
                         const struct envelope *envelope, struct bytes *raw,
                         struct fault *fault)
{
    (void)transaction;
    (void)envelope;
    (void)fault;
    *raw = string_bytes("");
    return true;
}

/* The player reads the page, so letters go nowhere. */
static const struct channel nowhere = {.name = "nowhere",
                                       .check_address = accept_address,
                                       .player_name = name_player,
                                       .letter_id = name_letter,
                                       .pack = pack_nothing};

static struct game_plan plan_of(struct arena *arena, const struct match_terms *terms,
                                const struct scenario *scenario, int32_t side)
{
    struct game_plan plan = {.name = terms->name,
                             .sources = terms->sources,
                             .seed = terms->seed_chosen ? &terms->seed : NULL};
    plan_give_side(arena, &plan, scenario, side, PLAYER);
    plan_give_side(arena, &plan, scenario, other_side(side), BOT_ADDRESS);
    return plan;
}

/* Gives the token of the seat's link, or NULL. */
static const char *begin_game(struct arena *arena, struct referee *referee,
                              const struct game_plan *plan, int32_t seat,
                              struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, ACCESS_WRITE);
    struct loaded_game *const loaded = game_found(&transaction, plan, fault);
    if (loaded == NULL) {
        transaction_abandon(&transaction);
        return NULL;
    }
    /* So that `resign` gives up the game, and does not leave it to a seat with no link.
     */
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (loaded->seats.items[i].delegate == seat) {
            loaded->seats.items[i].resignation = RESIGNATION_MADE;
        }
    }
    loaded_game_save(loaded);
    const int64_t game = loaded->game.id;
    const char *const token = arena_string(arena, link_token_of(loaded, seat));
    return transaction_commit(&transaction, fault) &&
                   referee_settle(referee, game, fault)
               ? token
               : NULL;
}

static bool serve_in(struct arena *arena, const char *home,
                     const struct game_plan *plan, const struct scenario *scenario,
                     int32_t side, struct endpoint listen, struct fault *fault)
{
    static const struct channel *const channels[] = {&nowhere, NULL};
    struct referee *const referee =
        home_make(arena, home, string_bytes(SETTINGS), fault)
            ? referee_open(home, channels, fault)
            : NULL;
    const char *const token =
        referee != NULL
            ? begin_game(arena, referee, plan, scenario->sides[side].first_seat, fault)
            : NULL;
    if (token == NULL) {
        referee_close(referee);
        return false;
    }
    const struct wording wording = {arena, referee->templates};
    struct web *const web = web_open(referee, listen, true, fault);
    if (web == NULL) {
        return false;
    }
    printf("%s\n\n    http://%s/#%s\n\n%s\n",
           plain_line(arena, SAY(&wording, "web.play.open", "side",
                                 scenario->sides[side].name, "title", scenario->title)),
           endpoint_written(arena, web_endpoint(web)), token,
           SAY(&wording, "web.play.leave"));
    (void)fflush(stdout);
    const bool served = web_run(web, fault);
    web_close(web);
    return served;
}

static void remove_folder(char *path)
{
    FTS *const tree =
        fts_open((char *[]){path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (tree == NULL) {
        return;
    }
    for (const FTSENT *entry = fts_read(tree); entry != NULL; entry = fts_read(tree)) {
        if (entry->fts_info != FTS_D) {
            (void)remove(entry->fts_path);
        }
    }
    fts_close(tree);
}

bool solo_serve(struct arena *arena, const struct match_terms *terms,
                const struct scenario *scenario, int32_t side, struct endpoint listen,
                struct fault *fault)
{
    if (!service_start(fault)) {
        return false;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *home = g_dir_make_tmp("fieldpost-XXXXXX", &error);
    if (home == NULL) {
        return FAIL(fault, "cannot make a folder for the game: %s", error->message);
    }
    const struct game_plan plan = plan_of(arena, terms, scenario, side);
    const bool served = serve_in(arena, home, &plan, scenario, side, listen, fault);
    remove_folder(home);
    return served;
}
