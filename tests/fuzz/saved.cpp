#include <cstring>
#include <eigencluster/eigencluster.hpp>
#include <eigencluster/store/stored_result.hpp>
#include <sstream>

#include "fuzz.hpp"

using namespace eigencluster;

namespace {

/// With the header and the checksum that the contents should have. Few changes would get past those.
std::string sealed(std::string bytes) {
    detail::Header header;
    std::uint64_t sum = 0;
    if (bytes.size() < sizeof header + sizeof sum) return bytes;
    std::memcpy(&header, bytes.data(), sizeof header);
    header.length = bytes.size() - sizeof header - sizeof sum;
    header.guard = header.expected_guard();
    std::memcpy(bytes.data(), &header, sizeof header);

    std::istringstream in(bytes);
    detail::Reader reader(in);
    std::string attachment;
    Options options;
    detail::StoredUnmixer unmixer;
    detail::Model model;
    detail::Cut cut;
    detail::StoredLayout<detail::Reader>(reader).result(attachment, options, unmixer, model, cut);
    sum = reader.sum();
    std::memcpy(&bytes[bytes.size() - sizeof sum], &sum, sizeof sum);
    return bytes;
}

template <class Call>
void attempt(const Call& call) {
    try {
        call();
    } catch (const InvalidInput&) {
    } catch (const NumericalFailure&) {
    }
}

}  // namespace

void read_arbitrary(std::string_view bytes) {
    std::istringstream plain{std::string(bytes)};
    attempt([&] { Result::load(plain, {1}); });
    std::istringstream in(sealed(std::string(bytes)));
    const Result result = Result::load(in, {1});
    ensure((result.labels.array() >= -1 && result.labels.array() < result.count).all());
    attempt([&] { result.memberships(); });
    attempt([&] { result.tree(); });
    attempt([&] { result.embedding(); });
    attempt([&] { result.diagram(); });
    for (const int columns : {2, 12}) attempt([&] { result.predict(Eigen::MatrixXd::Identity(3, columns)); });
    for (const int count : {2, 5}) attempt([&] { result.with_clusters(count); });
}
