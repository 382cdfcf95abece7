/* The answer to `odds`. */
#ifndef DAEMON_REPORT_SECTIONS_ODDS_H
#define DAEMON_REPORT_SECTIONS_ODDS_H

#include "daemon/report/sections/receipt.h"
#include "daemon/report/sections/report_draft.h"

const char *say_chance(const struct report_draft *draft, int32_t per_mille);

void section_odds(const struct report_draft *draft, const struct odds_answer *answer);

#endif
