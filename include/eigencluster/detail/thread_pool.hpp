#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace eigencluster::detail {

/// The only place where threads start. They start on first use and end with the pool.
class ThreadPool {
public:
    ThreadPool() = default;
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool() {
        post(nullptr);
        for (std::thread& worker : workers_) worker.join();
    }

    /// Runs `job`, which must not throw, on the caller and on whichever workers arrive before it returns.
    void run(int threads, const std::function<void()>& job) {
        try {
            while (static_cast<int>(workers_.size()) + 1 < threads) workers_.emplace_back([this] { work(); });
        } catch (const std::system_error&) {  // Fewer threads give the same output.
        }
        post(&job);
        job();
        {
            const std::scoped_lock lock(mutex_);
            job_ = nullptr;
        }
        await([&] { return busy_ == 0; });
    }

private:
    void post(const std::function<void()>* job) {
        const std::scoped_lock lock(mutex_);
        job_ = job;
        closing_ = job == nullptr;
        ++round_;
        changed_.notify_all();
    }

    /// Polls first: most waits are shorter than waking a sleeping thread.
    template <class Ready>
    void await(const Ready& ready) {
        for (int poll = 0; poll < 1000; ++poll) {
            if (ready()) return;
            std::this_thread::yield();
        }
        std::unique_lock<std::mutex> lock(mutex_);
        changed_.wait(lock, ready);
    }

    void work() {
        for (unsigned seen = 0;;) {
            await([&] { return round_ != seen; });
            std::unique_lock<std::mutex> lock(mutex_);
            if (closing_) return;
            seen = round_;
            const auto* job = job_;
            if (job == nullptr) continue;
            ++busy_;
            lock.unlock();
            (*job)();
            lock.lock();
            --busy_;
            changed_.notify_all();
        }
    }

    std::vector<std::thread> workers_;
    std::mutex mutex_;
    std::condition_variable changed_;
    const std::function<void()>* job_ = nullptr;
    bool closing_ = false;
    std::atomic<unsigned> round_{0};
    std::atomic<int> busy_{0};
};

}  // namespace eigencluster::detail
