#pragma once
#include <array>
namespace eigencluster::detail {
inline constexpr std::array<float,6145> few_dimensions_table{}, many_dimensions_table{};}
