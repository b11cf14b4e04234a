#pragma once

#include "input.hpp"
#include "shared/policies.hpp"

// Hands the files to the library. Its refusals come back in the terms of the file at fault.
namespace eigencluster::cli {

using tools::AnyClusterer;

AnyClusterer make_clusterer(const Arguments& arguments);

/// Takes the entries of a sparse matrix unless they are kept, so that they are not in memory beside the fit.
Result fit(const AnyClusterer& clusterer, Input& input);

Prediction predict(const Result& result, const Rows& rows);

}  // namespace eigencluster::cli
