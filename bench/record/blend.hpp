#pragma once

#include <span>
#include <vector>

namespace pb {

// rows[round][k] is the logarithm of an entry's time over that of anchor k.
using LogRatios = std::vector<std::vector<double>>;

// Weights for the anchors, adding up to 1, under which the blended ratio varies least within each
// run. A neighbour on the host slows some kinds of code by 70% and others hardly at all; the blend
// is the built-in, real or not, that reacts to that as the entry does. A weight can be negative.
std::vector<double> steadiest_weights(std::span<const LogRatios> runs);

// The blended ratio in each round.
std::vector<double> blended(const LogRatios& rows, std::span<const double> weights);

}  // namespace pb
