#pragma once

#include "report/season.hpp"

namespace pb {

// "25,18,15", or the usual ones. Throws UsageError.
std::vector<double> season_points(const std::optional<std::string>& text);

// Whether they are of two or more contests. A contest is known by its title.
bool is_season(std::span<const Record> records);

// Of each contest it takes the newest record. Throws UsageError if that is no finished ranking.
Season season_of(std::vector<Record> records, std::vector<double> points);

}  // namespace pb
