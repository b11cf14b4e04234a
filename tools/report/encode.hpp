#pragma once

#include "report/json.hpp"
#include "report/picture.hpp"

// The parts of the page's data, each in few bytes.
namespace eigencluster::report {

/// Its leading values as `origin + unit * step`, where the unit is a power of ten. A missing one is null.
Json encode(const Axis& axis, Index rows);

/// The leading rows of a column of text, as its distinct `values` and an index into those for each.
Json encode(const std::string& name, const Buffer<Buffer<std::string>>& texts, Index column, Index rows);

/// Leaves out ranges too short to see, unless their count is a plausible one.
Json encode(const PersistenceDiagram& diagram, const std::vector<Candidate>& plausible);

}  // namespace eigencluster::report
