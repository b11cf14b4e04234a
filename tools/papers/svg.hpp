// A grid of small plots in one SVG file.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <eigencluster/eigencluster.hpp>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace svg {

using Eigen::Index;

/// Each plot goes into the next free panel, row by row.
class Figure {
public:
    explicit Figure(int columns) : columns_(columns) {}

    /// The first two columns at one scale, colored by label, with a ring around each of the `marked` rows.
    void scatter(const std::string& title, const Eigen::MatrixXd& points, const Eigen::VectorXi& labels,
                 const std::vector<Index>& marked = {}) {
        open(title);
        const Eigen::Array2d low = points.leftCols(2).colwise().minCoeff(),
                             high = points.leftCols(2).colwise().maxCoeff();
        const double scale = (side - 80) / (high - low).maxCoeff();
        const auto x = [&](Index i) {
            return std::lround(side / 2.0 + scale * (points(i, 0) - (low + high)[0] / 2));
        };
        const auto y = [&](Index i) {
            return std::lround(side / 2.0 + 20 - scale * (points(i, 1) - (low + high)[1] / 2));
        };
        for (int label = 0; label <= labels.maxCoeff(); ++label) {
            // A stroke of no length with round caps is the shortest way to write a dot.
            body_ << "<path stroke-width='6' stroke='" << color(label) << "' d='";
            for (Index i = 0; i < points.rows(); ++i) {
                if (labels[i] == label) body_ << 'M' << x(i) << ' ' << y(i) << "h0";
            }
            body_ << "'/>\n";
        }
        for (const Index i : marked)
            body_ << "<circle r='12' stroke='#000' stroke-width='5' cx='" << x(i) << "' cy='" << y(i)
                  << "'/>\n";
        body_ << "</g>\n";
    }

    /// The count against log epsilon, up to `most`, with the ranges of the count `stressed` in color.
    void diagram(const std::string& title, const eigencluster::PersistenceDiagram& counts, int stressed,
                 int most = 12) {
        open(title);
        const auto& ranges = counts.ranges();
        const double last = ranges.back().from, first = last / 16;
        const auto x = [&](double epsilon) {
            return std::lround(left + (right - left) * std::clamp(std::log2(epsilon / first) / 5, 0.0, 1.0));
        };
        axes(most, 2, "epsilon");
        for (const double epsilon : {first, last / 4, last}) text(x(epsilon), bottom + 32, rounded(epsilon));
        for (const auto& range : ranges) {
            if (range.count > most || range.to < first) continue;
            body_ << "<path stroke-width='8' stroke-linecap='butt' stroke='"
                  << (range.count == stressed ? color(1) : "#555") << "' d='M" << x(range.from) << ' '
                  << height(range.count, most) << 'H' << x(range.to) << "'/>\n";
        }
        body_ << "</g>\n";
    }

    /// Values as dots, each over a bar at the value that it should have.
    void compare(const std::string& title, const Eigen::VectorXd& values, const Eigen::VectorXd& exact,
                 int most) {
        open(title);
        axes(most, 2, "eigenvalue number");
        for (Index i = 0; i < values.size(); ++i) {
            const Index x = left + (right - left) * (2 * i + 1) / (2 * values.size());
            text(x, bottom + 32, std::to_string(i));
            body_ << "<path stroke-width='3' stroke='#555' d='M" << x - 22 << ' ' << height(exact[i], most)
                  << "h44'/>"
                  << "<path stroke-width='16' stroke='" << color(1) << "' d='M" << x << ' '
                  << height(values[i], most) << "h0'/>\n";
        }
        body_ << "</g>\n";
    }

    void save(const std::string& path) const {
        const int across = columns_ * side, down = (panels_ + columns_ - 1) / columns_ * side;
        std::ofstream file(path);
        file << "<svg xmlns='http://www.w3.org/2000/svg' width='" << across * 2 / 5 << "' height='"
             << down * 2 / 5 << "' viewBox='0 0 " << across << ' ' << down
             << "' fill='none' stroke-linecap='round' "
             << "font-family='sans-serif' font-size='27' text-anchor='middle'>\n"
             << "<rect width='100%' height='100%' fill='#fff'/>\n"
             << body_.str() << "</svg>\n";
        if (!file.flush()) throw std::runtime_error("cannot write " + path);
    }

private:
    static constexpr int side = 600, left = 80, right = 570, top = 80, bottom = 520;

    static const char* color(int label) {
        constexpr std::array<const char*, 8> colors{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                    "#e6ab02", "#56b4e9", "#332288", "#888888"};
        return colors[static_cast<std::size_t>(label) % colors.size()];
    }

    static std::string rounded(double value) {
        std::ostringstream digits;
        digits.precision(2);
        digits << value;
        return digits.str();
    }

    static Index height(double value, int most) {
        return std::lround(bottom - (bottom - top) * value / most);
    }

    void text(Index x, Index y, const std::string& words) {
        body_ << "<text fill='#222' x='" << x << "' y='" << y << "'>" << words << "</text>\n";
    }

    void open(const std::string& title) {
        body_ << "<g transform='translate(" << panels_ % columns_ * side << ' ' << panels_ / columns_ * side
              << ")'>\n";
        text(side / 2, 40, title);
        ++panels_;
    }

    void axes(int most, int step, const std::string& across) {
        for (int value = 0; value <= most; value += step) {
            body_ << "<path stroke='#ddd' stroke-width='2' d='M" << left << ' ' << height(value, most) << 'H'
                  << right << "'/>";
            text(left - 28, height(value, most) + 9, std::to_string(value));
        }
        text((left + right) / 2, bottom + 68, across);
    }

    int columns_, panels_ = 0;
    std::ostringstream body_;
};

}  // namespace svg
