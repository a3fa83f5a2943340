#include <puzzlebench/driver.hpp>

#include "task.h"

// The function's parameters are the arguments that the referee adds, in that order.
PB_DRIVE(WindowMaxima)
