#pragma once

#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <variant>
#include <vector>

#include <eigencluster/result.hpp>

namespace eigencluster::report {

using Rows = Buffer<int>;

inline Rows leading(Rows rows, Index count) {
    rows.resize(count);
    return rows;
}

/// The user's own columns, clustered or not.
struct Table {
    Buffer<std::string> number_names, text_names;
    /// Which of the columns of numbers were clustered.
    Buffer<int> coordinates;
    /// Each gives a row for each that is asked. A missing number is NaN.
    std::function<RowMatrix<double>(const Rows&)> numbers;
    std::function<Buffer<Buffer<std::string>>(const Rows&)> texts;
};

using TakeLink = std::function<void(int row, int other, double value)>;

/// Takes each entry of `values` as a link from its row to other(row, column), if that is a row too.
template <class Values, class Other>
void take_entries(const Values& values, const Other& other, const TakeLink& take) {
    for (int row = 0; row < values.rows(); ++row) {
        for (Index column = 0; column < values.cols(); ++column) {
            if (const Index to = other(row, column); to >= 0 && to < values.rows())
                take(row, static_cast<int>(to), values(row, column));
        }
    }
}

/// What a result was fitted to, and how.
struct Subject {
    std::string title;
    std::vector<std::string> notes;
    Options options;
    double seconds = 0;

    /// The points as they were clustered, if there were any.
    std::variant<std::monostate, View<float>, View<double>> points;
    /// Whether those are in the table's units.
    bool keeps_units = true;
    /// Otherwise this gives each entry of the matrix or the lists.
    std::function<void(const TakeLink&)> links;
    bool links_are_distances = false;

    Table table;
    /// How the user finds a row, such as "line" and its number.
    std::string place_name;
    std::function<std::size_t(int row)> place;
    /// What the user runs to get the labels of a count, or with none those of the fit.
    std::function<std::string(std::optional<int> count)> command;
};

/// One HTML page that needs no other file. It stays under 5 MB.
void write(std::ostream& out, const Subject& subject, const Result& result);

}  // namespace eigencluster::report
