#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "linkage.hpp"

// Starts to fetch what will be read soon. It is a macro, since GCC drops a call that does nothing else.
#ifdef __GNUC__
#define EIGENCLUSTER_PREFETCH(address) __builtin_prefetch(address)
#else
#define EIGENCLUSTER_PREFETCH(address) static_cast<void>(address)
#endif

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace eigencluster {

using Index = Eigen::Index;

template <class Scalar>
using RowMatrix = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

namespace detail {

/// Asks for huge pages: on a large fit, faulting in small ones costs as much as a whole stage.
inline void prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t page = 4096, worthwhile = std::size_t{4} << 20;
    if (bytes >= worthwhile && std::align(page, page, data, bytes)) madvise(data, bytes, MADV_HUGEPAGE);
#endif
}

/// Gives back the pages of a large array that is no longer read, so that the next one can have them.
inline void release_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t largest_page = std::size_t{1} << 16;
    if (std::align(largest_page, largest_page, data, bytes))
        madvise(data, bytes / largest_page * largest_page, MADV_DONTNEED);
#endif
}

/// Leaves new elements unwritten, so that the threads that fill an array also fault its pages in.
/// Eigen starts its vector loops at the first aligned element, so with less than its own alignment
/// a sum would round differently from one run to the next.
template <class T>
struct LazyAllocator {
    using value_type = T;
    LazyAllocator() = default;
    template <class Other>
    LazyAllocator(const LazyAllocator<Other>& /*other*/) {}

    static constexpr std::align_val_t alignment() {
        return std::align_val_t{std::max<std::size_t>(EIGEN_MAX_ALIGN_BYTES, alignof(T))};
    }

    T* allocate(std::size_t count) {
        T* data = static_cast<T*>(::operator new(count * sizeof(T), alignment()));
        prefer_huge_pages(data, count * sizeof(T));
        return data;
    }
    void deallocate(T* data, std::size_t /*count*/) { ::operator delete(data, alignment()); }
    template <class Element>
    void construct(Element* place) {
        ::new (static_cast<void*>(place)) Element;
    }
    bool operator==(const LazyAllocator& /*other*/) const { return true; }
    bool operator!=(const LazyAllocator& /*other*/) const { return false; }
};

template <class Matrix>
Matrix large_matrix(Index rows, Index columns) {
    Matrix matrix(rows, columns);
    prefer_huge_pages(matrix.data(), static_cast<std::size_t>(matrix.size()) * sizeof(*matrix.data()));
    return matrix;
}

}  // namespace detail

/// A vector with Eigen's signed index. Like Eigen's, its numbers start undefined unless a value is given.
template <class T>
class Buffer : public std::vector<T, detail::LazyAllocator<T>> {
    using Base = std::vector<T, detail::LazyAllocator<T>>;

public:
    Buffer() = default;
    explicit Buffer(Index count) : Base(static_cast<std::size_t>(count)) {}
    Buffer(Index count, const T& value) : Base(static_cast<std::size_t>(count), value) {}

    Index size() const { return static_cast<Index>(Base::size()); }
    void resize(Index count) { Base::resize(static_cast<std::size_t>(count)); }
    T& operator[](Index i) { return Base::operator[](static_cast<std::size_t>(i)); }
    const T& operator[](Index i) const { return Base::operator[](static_cast<std::size_t>(i)); }

    auto array() { return Eigen::Map<Eigen::Array<T, Eigen::Dynamic, 1>>(Base::data(), size()); }
    auto array() const { return Eigen::Map<const Eigen::Array<T, Eigen::Dynamic, 1>>(Base::data(), size()); }
};

}  // namespace eigencluster
