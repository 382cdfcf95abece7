#include "daemon/referee/club/campaign.h"
#include "daemon/referee/club/league.h"

const struct series_kind *const series_kinds[] = {&league_kind, &campaign_kind, NULL};
