#include <puzzlebench/entry.h>

PB_EXPORT void tour(int n, const float* xy, int* order);
