#include "daemon/referee/club/muster.h"

#include <inttypes.h>
#include <stdlib.h>

#include "daemon/os/duration.h"
#include "daemon/referee/club/campaign.h"
#include "daemon/referee/club/letters.h"
#include "daemon/store/people.h"
#include "daemon/wording/calendar.h"
#include "rules/campaign/replacements.h"

/* The keys of the series' files. The second holds the muster's four numbers. */
#define RECORD_FILE "record"
#define MUSTER_FILE "muster"

enum { MOST_IDLE_MESSAGES = 10 };

bool loaded_campaign_open(const struct loaded_series *series,
                          struct loaded_campaign *loaded, struct fault *fault)
{
    struct store *const store = series->transaction->store;
    struct arena *const arena = series->transaction->arena;
    const char *const record =
        series_file(store, arena, series->row.id, RECORD_FILE).text;
    const char *const muster =
        series_file(store, arena, series->row.id, MUSTER_FILE).text;
    if (record == NULL || muster == NULL) {
        return FAIL(fault, "the campaign's record is missing");
    }
    char *rest = NULL;
    loaded->series = series;
    loaded->deadline = strtoll(muster, &rest, 10);
    loaded->is_reminded = strtol(rest, &rest, 10) != 0;
    loaded->chosen = (uint32_t)strtoul(rest, &rest, 10);
    loaded->ready = (uint32_t)strtoul(rest, NULL, 10);
    return record_read(arena, record, &loaded->record, fault);
}

void loaded_campaign_save(const struct loaded_campaign *loaded)
{
    const struct transaction *const transaction = loaded->series->transaction;
    const char *const muster = string_format(
        transaction->arena, "%" PRId64 " %d %" PRIu32 " %" PRIu32, loaded->deadline,
        loaded->is_reminded, loaded->chosen, loaded->ready);
    series_put_file(transaction->store, loaded->series->row.id, RECORD_FILE,
                    (struct source){RECORD_FILE,
                                    record_write(transaction->arena, &loaded->record)});
    series_put_file(transaction->store, loaded->series->row.id, MUSTER_FILE,
                    (struct source){MUSTER_FILE, muster});
}

const char *loaded_campaign_battle(const struct loaded_campaign *loaded)
{
    const struct campaign_state *const state = loaded->record.state;
    return state->campaign->battles[campaign_next_battle(state)].name;
}

struct sheet loaded_campaign_sheet(const struct loaded_campaign *loaded, int32_t place)
{
    const struct transaction *const transaction = loaded->series->transaction;
    return (struct sheet){&transaction->wording, loaded->record.state,
                          &loaded->record.state->lists[place],
                          document_new(transaction->arena)};
}

bool muster_is_open(const struct loaded_campaign *loaded)
{
    return !loaded->series->row.is_over &&
           loaded->series->row.round == loaded->record.state->result_count;
}

static int64_t time_allowed(const struct loaded_campaign *loaded)
{
    const struct loaded_series *const series = loaded->series;
    return series->row.turn_time != 0 ? series->row.turn_time
                                      : series->transaction->settings->turn_time;
}

/* Whoever has not chosen by now gets what silence buys. */
static void make_ready(struct loaded_campaign *loaded, int32_t place)
{
    if (!seats_include(loaded->chosen, place)) {
        replacements_choose(loaded->record.state, &loaded->record.state->lists[place]);
    }
    loaded->chosen |= seat_bit(place);
    loaded->ready |= seat_bit(place);
}

static bool can_buy_nothing(const struct loaded_campaign *loaded, int32_t place)
{
    const struct sheet sheet = loaded_campaign_sheet(loaded, place);
    int32_t bought = 0;
    for (int32_t i = 0; i < sheet.list->unit_count; i++) {
        bought += carried_count(&sheet.list->units[i], BERTH_BOUGHT);
    }
    return bought == 0 && *sheet_default(&sheet) == '\0';
}

void muster_open(struct loaded_campaign *loaded)
{
    const struct series_members members = loaded->series->members;
    loaded->deadline = loaded->series->transaction->now + time_allowed(loaded);
    loaded->is_reminded = false;
    loaded->chosen = loaded->ready = 0;
    for (int32_t place = 0; place < members.count; place++) {
        if (string_equals(members.items[place].address, BOT_ADDRESS) ||
            can_buy_nothing(loaded, place)) {
            make_ready(loaded, place);
        }
    }
}

static const char *deadline_for(const struct loaded_campaign *loaded, int32_t place)
{
    const struct transaction *const transaction = loaded->series->transaction;
    return calendar_say(
        &transaction->wording, loaded->deadline,
        transaction_zone(transaction, loaded->series->members.items[place].address));
}

void muster_prompt(const struct loaded_campaign *loaded, int32_t place,
                   struct document *document)
{
    const struct sheet sheet = loaded_campaign_sheet(loaded, place);
    const struct wording *const wording = sheet.wording;
    const bool is_ready = seats_include(loaded->ready, place);
    if (can_buy_nothing(loaded, place)) {
        document_callout(document, TONE_PLAIN, SAY(wording, "campaign.buy.nothing"),
                         NULL);
        return;
    }
    document_callout(document, is_ready ? TONE_GOOD : TONE_ACT,
                     SAY(wording, is_ready ? "campaign.buy.ready" : "campaign.buy",
                         "points", say_number(wording, sheet.list->points), "deadline",
                         deadline_for(loaded, place)),
                     is_ready ? NULL : SAY(wording, "campaign.buy.how"));
    if (!seats_include(loaded->chosen, place)) {
        document_add(document, BLOCK_PARAGRAPH, SAY(wording, "campaign.buy.default"));
        document_add(document, BLOCK_LINES, sheet_default(&sheet));
    }
}

int64_t muster_due(const struct loaded_campaign *loaded)
{
    return loaded->deadline - (loaded->is_reminded ? 0 : time_allowed(loaded) / 2);
}

static void send_prompt(const struct loaded_campaign *loaded, int32_t place,
                        struct news news)
{
    const struct sheet sheet = loaded_campaign_sheet(loaded, place);
    muster_prompt(loaded, place, sheet.document);
    sheet_army(&sheet);
    news.more = sheet.document;
    series_tell(loaded->series, place, news);
}

/* Where the reminder comes late, the referee was down, and the first letter may never
 * have gone. The time is then given back. */
static void remind(struct loaded_campaign *loaded)
{
    const struct wording *const wording = &loaded->series->transaction->wording;
    const int64_t now = loaded->series->transaction->now;
    const int64_t half = time_allowed(loaded) / 2;
    loaded->deadline =
        loaded->deadline - now < half / 2 ? now + half : loaded->deadline;
    loaded->is_reminded = true;
    for (int32_t place = 0; place < loaded->series->members.count; place++) {
        if (!seats_include(loaded->ready, place)) {
            send_prompt(
                loaded, place,
                (struct news){.topic = SAY(wording, "campaign.topic.reminder"),
                              .text = SAY(wording, "campaign.reminder", "battle",
                                          loaded_campaign_battle(loaded))});
        }
    }
}

bool muster_attend(struct loaded_campaign *loaded, bool is_due)
{
    const int32_t count = loaded->series->members.count;
    if (loaded->ready == seat_bit(count) - 1) {
        return true;
    }
    if (is_due && !loaded->is_reminded) {
        remind(loaded);
    }
    if (!is_due || loaded->series->transaction->now < loaded->deadline) {
        return false;
    }
    for (int32_t place = 0; place < count; place++) {
        const struct sheet sheet = loaded_campaign_sheet(loaded, place);
        if (!seats_include(loaded->ready, place)) {
            make_ready(loaded, place);
            sheet_army(&sheet);
            series_tell(
                loaded->series, place,
                (struct news){.topic = SAY(sheet.wording, "campaign.topic.closed"),
                              .text = SAY(sheet.wording, "campaign.closed.deadline",
                                          "battle", loaded_campaign_battle(loaded)),
                              .more = sheet.document});
        }
    }
    return true;
}

static void send_receipt(const struct loaded_campaign *loaded, int32_t place,
                         const struct purchase_reading *reading, const char *answers)
{
    const struct sheet sheet = loaded_campaign_sheet(loaded, place);
    const bool is_clean = reading->mistakes == 0;
    sheet_refusals(&sheet, reading);
    muster_prompt(loaded, place, sheet.document);
    sheet_army(&sheet);
    series_tell(
        loaded->series, place,
        (struct news){
            .topic =
                SAY(sheet.wording,
                    is_clean ? "campaign.topic.receipt" : "campaign.topic.mistakes",
                    "count", say_number(sheet.wording, reading->mistakes)),
            .text = SAY(sheet.wording,
                        is_clean ? "campaign.receipt" : "campaign.receipt.mistakes",
                        "battle", loaded_campaign_battle(loaded)),
            .more = sheet.document,
            .answers = answers});
}

/* A responder's prose can read as a faulty purchase, and would answer every receipt.
 * The player is told once. */
static bool seems_a_responder(const struct loaded_series *series, int32_t place,
                              bool is_idle)
{
    const struct transaction *const transaction = series->transaction;
    const char *const address = series->members.items[place].address;
    const char *const topic =
        string_format(transaction->arena, "muster %s", series->row.name);
    if (!is_idle) {
        people_forget_idle(transaction->store, address, topic);
        return false;
    }
    const int32_t count =
        people_count_idle(transaction->store, transaction->arena, address, topic,
                          (struct idle_mail){"", true, transaction->now}, DAY)
            .chat;
    if (count == MOST_IDLE_MESSAGES + 1) {
        series_tell(
            series, place,
            (struct news){.topic = SAY(&transaction->wording, "desk.topic.not-applied"),
                          .text = SAY(&transaction->wording, "campaign.responder")});
    }
    return count > MOST_IDLE_MESSAGES;
}

static void note_wishes(struct loaded_campaign *loaded, int32_t place,
                        const struct purchase_reading *reading)
{
    loaded->chosen |= reading->has_chosen ? seat_bit(place) : 0;
    if ((reading->mistakes > 0 || reading->says_not_ready) &&
        !can_buy_nothing(loaded, place)) {
        loaded->ready &= ~seat_bit(place);
    } else if (reading->says_ready) {
        make_ready(loaded, place);
    }
}

bool muster_hear(struct loaded_series *series, int32_t place, const char *text,
                 const char *answers)
{
    const struct wording *const wording = &series->transaction->wording;
    struct loaded_campaign loaded;
    struct fault fault;
    if (series->row.is_over || !loaded_campaign_open(series, &loaded, &fault)) {
        return false;
    }
    struct campaign_state *const state = loaded.record.state;
    const struct purchase_reading reading =
        purchases_read(wording->arena, state, &state->lists[place], text);
    const bool is_open = muster_is_open(&loaded);
    if (!(is_open ? reading.is_addressed : reading.is_shopping)) {
        return false;
    }
    if (seems_a_responder(series, place,
                          !is_open || !(reading.has_chosen || reading.says_ready))) {
        return true;
    }
    if (is_open) {
        note_wishes(&loaded, place, &reading);
        send_receipt(&loaded, place, &reading, answers);
        loaded_campaign_save(&loaded);
        series->row.stirred = true;
    } else {
        series_tell(series, place,
                    (struct news){.topic = SAY(wording, "campaign.topic.closed"),
                                  .text = SAY(wording, "campaign.closed.late"),
                                  .answers = answers});
    }
    return true;
}

int32_t musters_resend(struct transaction *transaction, const char *address,
                       const char *answers)
{
    const struct wording *const wording = &transaction->wording;
    const struct series_ids own =
        series_of_member(transaction->store, transaction->arena, address);
    int32_t sent = 0;
    for (int32_t i = 0; i < own.count; i++) {
        const struct loaded_series *const series =
            loaded_series_open(transaction, own.items[i]);
        struct loaded_campaign loaded;
        struct fault fault;
        if (series != NULL && series->kind == &campaign_kind && !series->row.is_over &&
            loaded_campaign_open(series, &loaded, &fault) && muster_is_open(&loaded)) {
            send_prompt(&loaded, series_find_member(series, address),
                        (struct news){.topic = SAY(wording, "desk.topic.not-applied"),
                                      .text = SAY(wording, "campaign.no-token"),
                                      .answers = answers});
            sent++;
        }
    }
    return sent;
}
