#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <istream>
#include <ostream>
#include <sstream>
#include <string_view>

#include "../detail/buffer.hpp"
#include "../error.hpp"

// The frame of a saved result: its header, its blocks of bytes and its checksum. docs/format.md describes it.

namespace eigencluster::detail {

inline constexpr std::string_view format_signature = "EIGENCLU";
inline constexpr std::uint64_t format_version = 1;

inline void require_intact(bool condition, const char* what) {
    require(condition, "the saved result is damaged: ", what);
}

/// Four lanes take turns at the words of 8 bytes. Each step can be undone, so any one changed word shows.
class Checksum {
public:
    /// A block is filled up with zeros to a multiple of 32 bytes.
    void add(const char* bytes, std::size_t size) {
        std::array<std::uint64_t, 4> words{}, lanes = lanes_;
        const auto stir = [&] {
            for (std::size_t lane = 0; lane < 4; ++lane) lanes[lane] = mixed(lanes[lane], words[lane]);
        };
        for (; size >= sizeof words; size -= sizeof words, bytes += sizeof words) {
            std::memcpy(words.data(), bytes, sizeof words);
            stir();
        }
        if (size > 0) {
            words = {};
            std::memcpy(words.data(), bytes, size);
            stir();
        }
        lanes_ = lanes;
    }

    std::uint64_t value() const { return mixed(mixed(mixed(lanes_[0], lanes_[1]), lanes_[2]), lanes_[3]); }

private:
    static std::uint64_t mixed(std::uint64_t state, std::uint64_t word) {
        const std::uint64_t product = (state ^ word) * 0x9E3779B97F4A7C15U;
        return product ^ (product >> 32U);
    }

    std::array<std::uint64_t, 4> lanes_{1, 2, 3, 4};
};

/// The version, and the bytes between the header and the checksum. The last word guards the other two.
struct Header {
    std::array<char, 8> signature{};
    std::uint64_t version = 0, length = 0, guard = 0;

    std::uint64_t expected_guard() const { return ~(version + length); }
};

inline void require_little_endian() {
    const std::uint16_t one = 1;
    require(*reinterpret_cast<const unsigned char*>(&one) == 1,
            "results are saved and loaded only on little-endian processors");
}

/// Without a stream, it only counts the bytes.
class Writer {
public:
    static constexpr bool reads = false;

    Writer() = default;
    Writer(std::ostream& out, std::uint64_t length) : out_(&out) {
        require_little_endian();
        Header header{{}, format_version, length};
        std::copy(format_signature.begin(), format_signature.end(), header.signature.begin());
        header.guard = header.expected_guard();
        out.write(reinterpret_cast<const char*>(&header), sizeof header);
    }

    void block(const void* data, std::size_t size) {
        written += size;
        if (out_ == nullptr || size == 0) return;
        sum_.add(static_cast<const char*>(data), size);
        out_->write(static_cast<const char*>(data), static_cast<std::streamsize>(size));
    }

    void finish() {
        const std::uint64_t sum = sum_.value();
        if (!out_->write(reinterpret_cast<const char*>(&sum), sizeof sum).flush())
            throw std::ios_base::failure("the result could not be written");
    }

    std::uint64_t written = 0;

private:
    std::ostream* out_ = nullptr;
    Checksum sum_;
};

class Reader {
public:
    static constexpr bool reads = true;

    /// Refuses a stream that does not hold all that its header claims.
    explicit Reader(std::istream& in) : in_(in.rdbuf()) {
        require_little_endian();
        require(in.good(), "the stream of the saved result cannot be read");
        Header header;
        const auto got =
            static_cast<std::size_t>(in_->sgetn(reinterpret_cast<char*>(&header), sizeof header));
        const std::string_view start(header.signature.data(), std::min(got, header.signature.size()));
        require(start == format_signature.substr(0, start.size()), "this is not a saved result");
        require(got == sizeof header, "the saved result is cut short: it has only ", got, " bytes");
        require(header.version <= format_version, "the saved result has format version ", header.version,
                ", which is newer than this release's ", format_version);
        require_intact(header.guard == header.expected_guard() && header.version > 0 &&
                           header.length < std::uint64_t{1} << 62U,
                       "its header is wrong");
        left_ = header.length;
        const std::uint64_t needed = left_ + sizeof(std::uint64_t), present = bytes_present(needed);
        require(present >= needed, "the saved result is cut short: ", needed - present, " bytes are missing");
    }

    /// Before memory is allocated for `count` items.
    void expect(std::int64_t count, std::size_t each) const {
        require_intact(count >= 0 && static_cast<std::uint64_t>(count) <= left_ / each &&
                           count == std::int64_t{static_cast<Index>(count)},
                       "an array is longer than the file");
    }

    void block(void* data, std::size_t size) {
        require_intact(size <= left_, "its contents run past its end");
        left_ -= size;
        // In parts, so that each is summed while it is still in the cache.
        for (char* next = static_cast<char*>(data); size > 0;) {
            const std::size_t part = std::min(size, chunk);
            read(next, part);
            sum_.add(next, part);
            next += part;
            size -= part;
        }
    }

    /// The checksum of what was read.
    std::uint64_t sum() const { return sum_.value(); }

    void finish() {
        require_intact(left_ == 0, "its contents end early");
        std::uint64_t stored = 0;
        read(reinterpret_cast<char*>(&stored), sizeof stored);
        require_intact(stored == sum(), "its checksum is wrong");
    }

private:
    static constexpr std::size_t chunk = 1 << 18;

    void read(char* bytes, std::size_t size) {
        const auto asked = static_cast<std::streamsize>(size);
        require(in_->sgetn(bytes, asked) == asked, "the saved result could not be read to its end");
    }

    /// A stream that cannot tell its size is copied, up to `needed` bytes.
    std::uint64_t bytes_present(std::uint64_t needed) {
        const std::streamoff here = in_->pubseekoff(0, std::ios::cur, std::ios::in),
                             end = here < 0 ? -1
                                            : std::streamoff(in_->pubseekoff(0, std::ios::end, std::ios::in));
        if (end >= 0 && std::streamoff(in_->pubseekpos(here, std::ios::in)) == here)
            return static_cast<std::uint64_t>(end - here);
        Buffer<char> part(chunk);
        std::uint64_t copied = 0;
        for (std::streamsize got = 1; got > 0 && copied < needed; copied += static_cast<std::uint64_t>(got)) {
            got = in_->sgetn(part.data(),
                             static_cast<std::streamsize>(std::min<std::uint64_t>(chunk, needed - copied)));
            copy_.sputn(part.data(), got);
        }
        in_ = &copy_;
        return copied;
    }

    std::streambuf* in_;
    std::stringbuf copy_;
    std::uint64_t left_ = 0;
    Checksum sum_;
};

}  // namespace eigencluster::detail
