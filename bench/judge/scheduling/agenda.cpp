#include "judge/scheduling/agenda.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "judge/ranking/rank_board.hpp"
#include "record/regression_gate.hpp"
#include "record/speed_marks.hpp"

namespace pb {
namespace {

constexpr Seconds budget_for_a_board{20};
constexpr Seconds budget_for_additions{8};
constexpr Seconds budget_for_an_entry{0.05};

// An undecided gate fails, and an undecided speed mark is given away. So those may go on for this
// much longer than the default budget.
constexpr Seconds budget_for_a_gate{40};
constexpr Seconds budget_for_marks{20};

// Of the entries that are placed already, so many at most run beside each that is not.
constexpr std::size_t most_partners = 12;

std::vector<std::size_t> rivals_among(std::span<const Contender> contenders) {
  std::vector<std::size_t> rivals;
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    if (takes_a_place(*contenders[i].result)) rivals.push_back(i);
  }
  return rivals;
}

std::vector<const EntryResult*> results_at(std::span<const std::size_t> places,
                                           std::span<const Contender> contenders) {
  std::vector<const EntryResult*> results;
  for (const std::size_t i : places) results.push_back(contenders[i].result);
  return results;
}

Seconds default_budget(std::span<const Contender> contenders) {
  const auto unplaced = std::ranges::count_if(
      contenders, [](const Contender& each) { return each.result->unplaced; });
  return (unplaced == std::ssize(contenders) ? budget_for_a_board : budget_for_additions) +
         budget_for_an_entry * unplaced;
}

}  // namespace

std::uint32_t assured_rounds(std::size_t entries) {
  const std::uint32_t fewest = fewest_rounds(entries, Stopping::at_any_time);
  return fewest + std::max(2U, fewest / 4);
}

Agenda::Agenda(const Context& context, const Board& board, std::span<const Contender> contenders)
    : context_(context),
      board_(board),
      contenders_(contenders),
      rivals_(rivals_among(contenders)),
      standings_(results_at(rivals_, contenders), board),
      budget_(context.rounds_budget.value_or(default_budget(contenders))),
      fewest_(fewest_rounds(rivals_.size(), Stopping::at_any_time)),
      assured_(assured_rounds(rivals_.size())),
      given_up_(rivals_.size(), std::vector<bool>(rivals_.size())) {
  for (const Contender& each : contenders)
    samples_before_.push_back(each.result->unplaced ? 0 : each.result->samples.size());
  if (context.earlier != nullptr) note_placed(*context.earlier);
}

// A pair that was decided can open again, as the board grows or loses a link between the two.
void Agenda::note_placed(const Board& earlier) {
  std::map<std::string_view, std::size_t> rival_named;
  for (std::size_t r = 0; r < rivals_.size(); ++r) {
    if (!result(rivals_[r]).unplaced) rival_named[result(rivals_[r]).name] = r;
  }
  std::vector<const EntryResult*> ranked;
  std::vector<std::size_t> places_then;
  for (const EntryResult& entry : earlier.entries) {
    if (!entry.rank || entry.unplaced) continue;
    if (const auto found = rival_named.find(entry.name); found != rival_named.end()) {
      placed_.emplace_back(found->second, cost_of(entry, earlier.score).value_or(0));
      places_then.push_back(ranked.size());
    }
    ranked.push_back(&entry);
  }
  const Standings then(ranked, earlier);
  for (std::size_t a = 0; a < placed_.size(); ++a) {
    for (std::size_t b = 0; b < placed_.size(); ++b)
      given_up_[placed_[a].first][placed_[b].first] = then.is_open(places_then[a], places_then[b]);
  }
}

bool Agenda::is_over(Seconds budget) const {
  return Seconds(board_.progress->spent_s) + last_round_ > budget ||
         board_.progress->rounds_done >= most_rounds;
}

bool Agenda::is_able(std::size_t i) const {
  const Contender& each = contenders_[i];
  return each.is_sound() &&
         each.spent <
             each.plan.allowance + (context_.rounds ? Seconds{} : budget_ + budget_for_a_gate);
}

bool Agenda::must_run(std::size_t i) const {
  const std::size_t done = result(i).samples.size();
  if (!is_able(i) || !result(i).unplaced) return false;
  if (context_.rounds) {
    return done < contenders_[i].plan.rounds &&
           (result(i).added || board_.progress->rounds_done < *context_.rounds);
  }
  return done < (context_.rounds_budget && is_over(budget_) ? 1 : fewest_);
}

// A slow entry must not use up the time in which quick ones could have been told apart.
bool Agenda::may_run(std::size_t i) const {
  if (context_.rounds || !is_able(i) || (context_.rounds_budget && is_over(budget_))) return false;
  // Where there are grades, the time is kept for those.
  return (!board_.rubric && result(i).samples.size() < samples_before_[i] + assured_) ||
         (!is_over(budget_) && contenders_[i].spent < 2 * budget_ / last_runners_);
}

bool Agenda::is_wanted(std::size_t a, std::size_t b) const {
  return standings_.is_open(a, b) && !given_up_[a][b];
}

void Agenda::add_open_pairs(Choice& choice) const {
  std::vector<std::size_t> free;
  for (std::size_t r = 0; r < rivals_.size(); ++r) {
    if (may_run(rivals_[r])) free.push_back(r);
  }
  for (const std::size_t a : free) {
    const bool is_unplaced = result(rivals_[a]).unplaced;
    // One that is placed joins one that is not only as its partner.
    const auto is_opponent = [&](std::size_t b) {
      return is_wanted(a, b) && result(rivals_[b]).unplaced == is_unplaced;
    };
    const auto is_partner = [&](const auto& each) {
      return is_wanted(a, each.first) && is_able(rivals_[each.first]);
    };
    if (std::ranges::any_of(free, is_opponent) ||
        (is_unplaced && std::ranges::any_of(placed_, is_partner)))
      choice[rivals_[a]] = true;
  }
}

void Agenda::add_gate_pairs(Choice& choice) const {
  // Without a gate, it is enough to know whether an entry got slower.
  constexpr double least_percent = 1;
  // Its test is stricter than a small board's, so slow entries are assured of more rounds.
  constexpr std::size_t assured_for_a_gate = 14;
  if (context_.rounds || (context_.rounds_budget && is_over(budget_))) return;
  const bool is_late = is_over(budget_ + (context_.gate_percent ? budget_for_a_gate : Seconds{}));
  for (std::size_t i = 0; i < contenders_.size(); ++i) {
    if (!context_.gate_percent && !result(i).predecessor) continue;
    const EntryResult* earlier = earlier_version(board_, result(i));
    const auto other = static_cast<std::size_t>(
        std::ranges::find(contenders_, earlier, &Contender::result) - contenders_.begin());
    if (other == contenders_.size() || !is_able(i) || !is_able(other)) continue;
    if (is_late && pair_up(result(i), *earlier).ratios.size() >= assured_for_a_gate) continue;
    if (straddles(change_within(board_, result(i), *earlier),
                  context_.gate_percent.value_or(least_percent)))
      choice[i] = choice[other] = true;
  }
}

void Agenda::add_open_marks(Choice& choice) const {
  if (!board_.rubric || context_.rounds) return;
  const auto reference = static_cast<std::size_t>(
      std::ranges::find(contenders_, board_.entry_named(board_.reference.value_or("")),
                        &Contender::result) -
      contenders_.begin());
  if (reference == contenders_.size() || !contenders_[reference].is_sound()) return;
  const bool is_late = is_over(budget_ + budget_for_marks);
  for (std::size_t i = 0; i < contenders_.size(); ++i) {
    if (!result(i).graded_cases || result(i).speed_mark || !contenders_[i].is_sound()) continue;
    const bool has_enough =
        pair_up(result(i), result(reference)).ratios.size() >= 3 * fewest_rounds_for_a_mark() / 2;
    if (!(is_late && has_enough) && is_able(i) &&
        is_mark_open(board_, result(i), result(reference)))
      choice[i] = choice[reference] = true;
  }
}

// By its ratio to the one that it has met most often, or before any round by its pace.
double Agenda::position_among_placed(std::size_t i) const {
  double cost = board_.score ? 0 : result(i).pace->ns_per_case;
  std::size_t most = 0;
  for (const auto& [rival, rivals_cost] : placed_) {
    const Pairing pairing = pair_up(result(i), result(rivals_[rival]), board_.score);
    if (pairing.ratios.size() <= most) continue;
    most = pairing.ratios.size();
    cost = rivals_cost * *pairing.ratio();
  }
  return static_cast<double>(
      std::ranges::count_if(placed_, [&](const auto& each) { return each.second < cost; }));
}

// Its neighbours, and ever fewer of those further off, since it leads whomever they lead. The far
// ones stand at round numbers in the old order, so that the same few come up in every round.
void Agenda::add_partners(std::size_t i, Choice& choice) const {
  const auto own = static_cast<std::size_t>(std::ranges::find(rivals_, i) - rivals_.begin());
  if (own == rivals_.size() || placed_.empty()) return;
  const double position = position_among_placed(i);
  std::vector<std::pair<double, std::size_t>> offers;
  for (std::size_t place = 0; place < placed_.size(); ++place) {
    const std::size_t rival = placed_[place].first;
    if (!is_wanted(own, rival) || !is_able(rivals_[rival])) continue;
    const double distance = std::abs(static_cast<double>(place) + 0.5 - position);
    offers.emplace_back(std::ldexp(distance + 2, -std::countr_zero(place + 1)), rivals_[rival]);
  }
  std::ranges::sort(offers);
  offers.resize(std::min(offers.size(), most_partners));
  for (const auto& [key, partner] : offers) choice[partner] = true;
}

std::vector<std::size_t> Agenda::next() const {
  Choice choice(contenders_.size());
  for (std::size_t i = 0; i < choice.size(); ++i) choice[i] = must_run(i);
  add_open_pairs(choice);
  add_gate_pairs(choice);
  add_open_marks(choice);
  for (std::size_t i = 0; i < choice.size(); ++i) {
    if (choice[i] && result(i).unplaced) add_partners(i, choice);
  }
  // A speed-up or a change needs the two in the same rounds.
  for (std::size_t i = 0; i < choice.size(); ++i) {
    if (!must_run(i)) continue;
    for (std::size_t other = 0; other < choice.size(); ++other) {
      const bool is_yardstick =
          result(other).name == result(i).predecessor || result(other).name == board_.reference;
      if (is_yardstick && !result(other).unplaced && is_able(other)) choice[other] = true;
    }
  }
  std::vector<std::size_t> runners;
  for (std::size_t i = 0; i < choice.size(); ++i) {
    if (choice[i]) runners.push_back(i);
  }
  return runners;
}

void Agenda::note(std::span<const std::size_t> runners, Seconds took) {
  last_round_ = took;
  last_runners_ = runners.size();
  // With fixed rounds, only the partners depend on what they show.
  if (context_.rounds && placed_.empty()) return;
  const bool lost_one =
      !std::ranges::all_of(runners, [&](std::size_t i) { return contenders_[i].is_sound(); });
  std::vector<std::size_t> changed;
  for (std::size_t r = 0; r < rivals_.size(); ++r) {
    if (lost_one || std::ranges::binary_search(runners, rivals_[r])) changed.push_back(r);
  }
  standings_.update(changed);
}

double Agenda::fraction_done() const {
  std::size_t done = 0;
  for (const Contender& each : contenders_) {
    if (each.result->unplaced) done = std::max(done, each.result->samples.size());
  }
  if (context_.rounds) return static_cast<double>(done) / *context_.rounds;
  const double of_time = Seconds(board_.progress->spent_s) / budget_;
  return std::min(
      {1.0, of_time, context_.rounds_budget ? 1.0 : static_cast<double>(done) / assured_});
}

}  // namespace pb
