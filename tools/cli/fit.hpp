#pragma once

#include "input.hpp"
#include "policies.hpp"

// Hands the files to the library. Its refusals come back in the terms of the file at fault.
namespace eigencluster::cli {

Result fit(const AnyClusterer& clusterer, const Input& input);

Prediction predict(const Result& result, const Rows& rows);

}  // namespace eigencluster::cli
