#include "daemon/referee/club/series.h"

const struct series_kind *const series_kinds[] = {NULL};
