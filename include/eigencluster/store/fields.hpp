#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>
#include <vector>

#include "../detail/finite.hpp"
#include "../options.hpp"
#include "archive.hpp"

namespace eigencluster::detail {

/// Writes or reads values, as its archive does. So one list of fields serves both, and they cannot disagree.
/// Writing changes no value.
template <class Archive>
class Fields {
public:
    static constexpr bool reads = Archive::reads;

    explicit Fields(Archive& archive) : archive_(archive) {}

    /// Each number takes 8 bytes, whatever its type on this platform.
    template <class... Values>
    void operator()(Values&... values) {
        (one(values), ...);
    }

    /// An array of plain items with no padding, as they lie in memory.
    template <class Items>
    void array(Items& items) {
        resize(items, sizeof(*items.data()));
        archive_.block(items.data(), static_cast<std::size_t>(items.size()) * sizeof(*items.data()));
    }

    template <class... Lists>
    void arrays(Lists&... lists) {
        (array(lists), ...);
    }

    /// An array of `Index`, which has 8 bytes only on some platforms.
    template <class Items>
    void indices(Items& items) {
        if constexpr (sizeof(Index) == sizeof(std::int64_t)) {
            array(items);
        } else {
            std::vector<std::int64_t> wide(items.begin(), items.end());
            array(wide);
            if constexpr (reads) items.assign(wide.begin(), wide.end());
        }
    }

    template <class Scalar>
    void matrix(RowMatrix<Scalar>& values) {
        Index rows = values.rows(), columns = values.cols();
        (*this)(rows, columns);
        if constexpr (reads) {
            require_intact(rows >= 0 && rows <= limits::points && columns >= 0 && columns <= limits::columns,
                           "a matrix is past the limits");
            archive_.expect(std::int64_t{rows} * columns, sizeof(Scalar));
            values = large_matrix<RowMatrix<Scalar>>(rows, columns);
        }
        archive_.block(values.data(), static_cast<std::size_t>(values.size()) * sizeof(Scalar));
    }

    /// A list of records, whose fields each(record) names.
    template <class Items, class Each>
    void records(Items& items, const Each& each) {
        resize(items, sizeof(std::int64_t));
        for (auto& item : items) each(item);
    }

    /// Stores whether something is there, and gives that back.
    bool has(bool present) {
        one(present);
        return present;
    }

private:
    template <class Items>
    void resize(Items& items, [[maybe_unused]] std::size_t least_bytes) {
        auto count = static_cast<std::int64_t>(items.size());
        one(count);
        if constexpr (reads) {
            archive_.expect(count, least_bytes);
            items.resize(static_cast<decltype(items.size())>(count));
        }
    }

    template <class Value>
    void one(std::optional<Value>& value) {
        if (!has(value.has_value())) return;
        Value held = value.value_or(Value{});
        one(held);
        if constexpr (reads) value = held;
    }

    template <class Value>
    void one(Value& value) {
        using Stored = std::conditional_t<std::is_floating_point_v<Value>, double, std::int64_t>;
        Stored stored = reads ? 0 : static_cast<Stored>(value);
        archive_.block(&stored, sizeof stored);
        if constexpr (reads) {
            using Range = std::numeric_limits<std::conditional_t<std::is_enum_v<Value>, int, Value>>;
            require_intact(is_finite(static_cast<double>(stored)) && stored >= Stored{Range::lowest()} &&
                               stored <= Stored{Range::max()},
                           "a number is out of range");
            value = static_cast<Value>(stored);
        }
    }

    Archive& archive_;
};

}  // namespace eigencluster::detail
