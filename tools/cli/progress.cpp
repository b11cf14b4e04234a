#include "progress.hpp"

#include <algorithm>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace eigencluster::cli {
namespace {

bool error_stream_is_terminal() {
#ifdef _WIN32
    return _isatty(2) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

}  // namespace

void StageClock::enter(std::string_view stage) {
    const double seconds = stopwatch_.lap();
    if (!times_.empty()) times_[current_].second += seconds;
    const auto found = std::ranges::find_if(times_, [&](auto& one) { return one.first == stage; });
    current_ = static_cast<std::size_t>(found - times_.begin());
    if (found == times_.end()) times_.emplace_back(stage, 0);
}

StageTimes StageClock::finish() {
    if (!times_.empty()) times_[current_].second += stopwatch_.lap();
    return times_;
}

ProgressBar::ProgressBar(bool wanted) : visible_(wanted && error_stream_is_terminal()) {}

ProgressBar::~ProgressBar() { draw(""); }

void ProgressBar::show(std::string_view stage, double fraction) {
    if (!visible_) return;
    constexpr std::size_t width = 30;
    const auto percent = static_cast<std::size_t>(100 * std::clamp(fraction, 0.0, 1.0));
    std::string bar(percent * width / 100, '#');
    bar.resize(width, '.');
    draw('[' + bar + "] " + std::to_string(percent) + "% " + std::string(stage));
}

void ProgressBar::draw(std::string line) {
    if (line == line_) return;
    // Spaces erase the old line on terminals that know no escape codes, too.
    std::cerr << '\r' + std::string(line_.size(), ' ') + '\r' + line << std::flush;
    line_ = std::move(line);
}

}  // namespace eigencluster::cli
