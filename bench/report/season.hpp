#pragma once

// Standings over several contests.

#include "report/cells.hpp"
#include "report/site_parts.hpp"

namespace pb {

struct SeasonRow {
  std::string name;
  std::vector<std::optional<double>> points;  // for each contest; nothing if they did not enter
  double total = 0;
  std::size_t place = 0;
};

struct Season {
  std::vector<double> points;    // for each place. The last is for all further places too.
  std::vector<Record> contests;  // the oldest first, and fit for rivals to see
  std::vector<SeasonRow> rows;
  std::vector<std::string> links;  // to each contest's own page, if it has one
};

// The place, the name, the total, and the points from each contest. Its cells are printable.
std::vector<Column> season_columns(const Season& season);

// "25, 18 and 15 points ...".
std::string season_rule(const Season& season);

std::string season_html(const Season& season, const SiteParts& parts = {});
std::string season_markdown(const Season& season);
std::string season_csv(const Season& season);
std::string season_text(const Season& season);

}  // namespace pb
