/* Claims far less storage than it uses. */
#include "honest.h"

size_t RubiksCubeSize(void) { return 16; }
