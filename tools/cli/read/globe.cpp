#include "read/globe.hpp"

#include <cmath>

#include "shared/column_names.hpp"

namespace eigencluster::cli {
namespace {

bool could_be_latitude(const Dense<double>& points, std::size_t column) {
    for (std::size_t row = 0; row < points.rows; ++row) {
        if (std::abs(points(row, column)) > 90) return false;
    }
    return true;
}

}  // namespace

bool put_latitude_first(Selection& selection, Dense<double>& points, bool asked) {
    if (points.columns != 2) return false;
    const auto &first = selection.columns[selection.coordinates[0]].name,
               &second = selection.columns[selection.coordinates[1]].name;
    if (names_latitude(first) || names_longitude(second)) return false;
    if (!names_longitude(first) && !names_latitude(second)) {
        // Map programs write the longitude as x, and other people the latitude.
        if (asked || !NameWords(first).is({"x"}) || !NameWords(second).is({"y"}) ||
            !could_be_latitude(points, 1))
            return false;
        require(!could_be_latitude(points, 0), "either of ", excerpt(first), " and ", excerpt(second),
                " may be the latitude; name it first, with --columns ", second, ',', first, " or --columns ",
                first, ',', second);
    }
    keep_coordinates(selection, points, {1, 0});
    return true;
}

}  // namespace eigencluster::cli
