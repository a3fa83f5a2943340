/* magic-search-permutations: try every order of the numbers, and test each finished square. */
#include "method.h"

const Method method = {reading_order, .most_empty = 10};
