#include <puzzlebench/driver.hpp>

#include "distances.h"

PB_DRIVE(distances)
