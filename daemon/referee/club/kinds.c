#include "daemon/referee/club/league.h"

const struct series_kind *const series_kinds[] = {&league_kind, NULL};
