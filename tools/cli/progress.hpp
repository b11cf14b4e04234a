#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace eigencluster::cli {

class Stopwatch {
public:
    /// Seconds since the last call, or since construction.
    double lap() {
        const auto now = std::chrono::steady_clock::now();
        return std::chrono::duration<double>(now - std::exchange(start_, now)).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Seconds by stage, in the order in which the stages first ran.
using StageTimes = std::vector<std::pair<std::string, double>>;

/// Times the stages that the progress callback reports.
class StageClock {
public:
    void enter(std::string_view stage);
    /// Ends the current stage.
    StageTimes finish();

private:
    StageTimes times_;
    std::size_t current_ = 0;
    Stopwatch stopwatch_;
};

/// One line on standard error if that is a terminal. It leaves no trace.
class ProgressBar {
public:
    explicit ProgressBar(bool wanted);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(std::string_view stage, double fraction);

private:
    void draw(std::string line);

    bool visible_;
    std::string line_;
};

}  // namespace eigencluster::cli
