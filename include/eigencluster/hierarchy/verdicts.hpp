#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>

#include "groups.hpp"
#include "verdict.hpp"

namespace eigencluster::detail {

/// Asks the judge, and remembers its answers.
class Verdicts {
public:
    /// A verdict stands in for a new one until a side or the border has grown by this factor.
    static constexpr double usual_slack = 1.25;

    Verdicts(const Groups& groups, const Judge& judge) : groups_(groups), judge_(judge) {}

    /// The last verdict, unless a side or the border has since grown by more than the factor `slack`.
    const Verdict* known(int group, const Groups::Contact& contact, double slack = usual_slack) const {
        const auto found = records_.find(key(group, contact));
        if (found == records_.end()) return nullptr;
        const Record &old = found->second, now = record(group, contact, {});
        // Growth elsewhere does not close a plain gap.
        if (old.verdict.logit > Verdict::sure && now.edges == old.edges) return &old.verdict;
        const bool holds = now.first <= slack * old.first && now.second <= slack * old.second &&
                           now.edges <= slack * old.edges;
        return holds ? &old.verdict : nullptr;
    }

    Verdict get(int group, const Groups::Contact& contact, double slack = usual_slack) {
        if (const Verdict* const old = known(group, contact, slack)) return *old;
        // Groups that no edge joins leave nothing to judge.
        const Verdict verdict = contact.border->bond.edges == 0
                                    ? Verdict{2 * Verdict::sure, contact.border->shortest}
                                    : judge_(groups_.pair(group, contact));
        records_[key(group, contact)] = record(group, contact, verdict);
        return verdict;
    }

private:
    struct Record {
        Verdict verdict;
        double first, second;
        float edges;
    };

    static std::int64_t key(int group, const Groups::Contact& contact) {
        return (std::int64_t{std::min(group, contact.other)} << 32) + std::max(group, contact.other);
    }

    Record record(int group, const Groups::Contact& contact, Verdict verdict) const {
        return {verdict, groups_.side(std::min(group, contact.other)).points,
                groups_.side(std::max(group, contact.other)).points, contact.border->edges};
    }

    const Groups& groups_;
    const Judge& judge_;
    std::unordered_map<std::int64_t, Record> records_;
};

}  // namespace eigencluster::detail
