#pragma once

#include <nanobind/nanobind.h>

#include "shared/policies.hpp"

namespace eigencluster::python {

/// From the estimator's parameters, without those that are None.
tools::AnyClusterer clusterer_of(const nanobind::dict& parameters);

}  // namespace eigencluster::python
