/* What one place is told of its own list. */
#ifndef DAEMON_CAMPAIGN_SHEETS_H
#define DAEMON_CAMPAIGN_SHEETS_H

#include "daemon/wording/document.h"
#include "daemon/wording/templates.h"
#include "parser/campaign/purchases.h"
#include "rules/campaign/carry_over.h"

struct sheet {
    const struct wording *wording;
    const struct campaign_state *state;
    const struct carried_list *list;
    struct document *document;
};

/* The campaign's briefing, and its rules for carrying over. */
void sheet_rules(const struct sheet *sheet);
void sheet_fortunes(const struct sheet *sheet, const struct list_fortune *fortune);
void sheet_army(const struct sheet *sheet);
void sheet_refusals(const struct sheet *sheet, const struct purchase_reading *reading);

/* What silence would buy, in lines that can be copied. "" if that is nothing. */
const char *sheet_default(const struct sheet *sheet);

#endif
