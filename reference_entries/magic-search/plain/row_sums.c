/* magic-search-row-sums: turn back as soon as a full row has the wrong sum. */
#include "method.h"

const Method method = {reading_order, .checks_rows = 1, .most_empty = 13};
