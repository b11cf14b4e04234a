#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <functional>
#include <string_view>
#include <thread>

#include "detail/buffer.hpp"
#include "detail/thread_pool.hpp"
#include "options.hpp"

namespace eigencluster {

/// What every stage gets: checked options, parallel loops and the progress callback.
/// One thread uses a context at a time, and its loops do not nest.
class Context {
public:
    explicit Context(Options chosen = {}) : options(std::move(chosen)) { detail::check(options); }

    const Options options;

    /// Items per block for a loop that does a few dozen operations per item.
    static constexpr Index light = 1024;

    /// Calls body(begin, end) for blocks of `grain` items. The blocks do not depend on the number of
    /// threads, so neither does anything that is computed per block. Rethrows a body's exception.
    void for_blocks(Index count, Index grain, const std::function<void(Index, Index)>& body) const {
        const Index blocks = (count + grain - 1) / grain;
        std::atomic<Index> next{0};
        std::atomic<bool> failed{false};
        std::exception_ptr error;
        const auto drain = [&]() noexcept {
            try {
                for (Index block = next++; block < blocks && !failed; block = next++) {
                    if (block % 16 == 0 || grain == 1) poll();
                    body(block * grain, std::min(count, (block + 1) * grain));
                }
            } catch (...) {
                if (!failed.exchange(true)) error = std::current_exception();
            }
        };
        const int threads = blocks > 1 ? static_cast<int>(std::min<Index>(blocks, thread_count())) : 1;
        if (threads == 1) {
            drain();
        } else if (options.executor) {
            options.executor(threads, [&](int /*task*/) { drain(); });
            drain();  // Whatever a faulty executor left undone would be read uninitialized.
        } else {
            pool_.run(threads, drain);
        }
        if (error) std::rethrow_exception(error);
    }

    template <class Body>
    void for_each(Index count, Index grain, const Body& body) const {
        for_blocks(count, grain, [&](Index begin, Index end) {
            for (Index i = begin; i < end; ++i) body(static_cast<int>(i));
        });
    }

    /// Joins, in order, the lists that body(i, list) appends to.
    template <class Item, class Body>
    Buffer<Item> collect(Index count, const Body& body) const {
        Buffer<Buffer<Item>> lists((count + light - 1) / light);
        for_blocks(count, light, [&](Index begin, Index end) {
            Buffer<Item> list;
            for (Index i = begin; i < end; ++i) body(static_cast<int>(i), list);
            lists[begin / light] = std::move(list);
        });
        std::size_t total = 0;
        for (const Buffer<Item>& list : lists) total += static_cast<std::size_t>(list.size());
        Buffer<Item> all;
        all.reserve(total);
        for (const Buffer<Item>& list : lists) all.insert(all.end(), list.begin(), list.end());
        return all;
    }

    /// Tells the progress callback that a stage begins. `name` must outlive the context.
    void begin(std::string_view name, double fraction) const {
        stage_ = name;
        fraction_ = std::max(fraction_, fraction);
        poll();
    }

    /// Lets the progress callback cancel.
    void poll() const {
        if (!options.progress || std::this_thread::get_id() != caller_) return;
        if (!options.progress(stage_, fraction_)) throw Cancelled();
    }

private:
    int thread_count() const {
        static const int cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
        return options.threads > 0 ? options.threads : cores;
    }

    std::thread::id caller_ = std::this_thread::get_id();
    mutable detail::ThreadPool pool_;
    mutable std::string_view stage_ = "input";
    mutable double fraction_ = 0;
};

}  // namespace eigencluster
