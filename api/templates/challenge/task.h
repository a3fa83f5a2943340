#include <puzzlebench/entry.h>

PB_EXPORT void WindowMaxima(int32_t n, int32_t width, const int32_t* values, int32_t* maxima);
