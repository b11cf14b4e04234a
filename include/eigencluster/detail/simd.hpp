#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <cstring>

#include "key.hpp"

// Few programs are built with -march=native, and the distance loops run several times faster on wide
// registers. So they are compiled once per instruction set, and the processor picks at run time.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(EIGENCLUSTER_NO_DISPATCH)
#define EIGENCLUSTER_DISPATCH
#include <immintrin.h>
#endif

// Every 64-bit ARM processor has NEON.
#if defined(__GNUC__) && defined(__aarch64__) && defined(__ARM_NEON)
#define EIGENCLUSTER_NEON
#include <arm_neon.h>
#endif

#ifdef __GNUC__
#define EIGENCLUSTER_INLINE __attribute__((always_inline))
#define EIGENCLUSTER_UNROLL _Pragma("GCC unroll 16")
#else
#define EIGENCLUSTER_INLINE
#define EIGENCLUSTER_UNROLL
#endif

namespace eigencluster::detail {

// An instruction set names a `Pack` of numbers with +, - and *, and gives the operations below. Packs
// pass by reference, because passing them by value depends on the instruction set.
struct Portable {
    template <class T>
    using Pack = Eigen::Array<T, 16 / sizeof(T), 1>;
    using Doubles = Pack<double>;

    /// Puts the lesser of each pair in `low` and the greater in `high`.
    static void order(Doubles& low, Doubles& high) {
        const Doubles least = low.min(high);
        high = low.max(high);
        low = least;
    }
    static bool any_at_most(const Doubles& a, const Doubles& b) { return (a <= b).any(); }
    /// One bit per lane.
    template <class T>
    static unsigned at_most(const Pack<T>& values, T bound) {
        unsigned bits = 0;
        for (int lane = 0; lane < values.size(); ++lane) bits |= (values[lane] <= bound ? 1U : 0U) << lane;
        return bits;
    }
    static void make_keys(Doubles& squared, int index) {
        for (double& lane : squared) lane = Key::of(lane, index);
    }
};

#if defined(EIGENCLUSTER_DISPATCH) || defined(EIGENCLUSTER_NEON)
template <int Bytes>
struct Wide {
    template <class T>
    struct Of {
        typedef T type __attribute__((vector_size(Bytes)));  // NOLINT(modernize-use-using): GCC needs it
    };
    template <class T>
    using Pack = typename Of<T>::type;

    EIGENCLUSTER_INLINE static void make_keys(Pack<double>& squared, int index) {
        using Bits = Pack<std::int64_t>;
        squared = Pack<double>((Bits(squared) & ~Key::index_bits) | std::int64_t{index});
    }
};
#endif

#ifdef EIGENCLUSTER_NEON
struct Neon : Wide<16> {
    static void order(Pack<double>& low, Pack<double>& high) {
        const Pack<double> least = vminq_f64(low, high);
        high = vmaxq_f64(low, high);
        low = least;
    }
    static bool any_at_most(const Pack<double>& a, const Pack<double>& b) {
        return vmaxvq_u32(vreinterpretq_u32_u64(vcleq_f64(a, b))) != 0;
    }
    static unsigned at_most(const Pack<double>& values, double bound) {
        return unsigned(vaddvq_u64(vandq_u64(vcleq_f64(values, vdupq_n_f64(bound)), uint64x2_t{1, 2})));
    }
    static unsigned at_most(const Pack<float>& values, float bound) {
        return vaddvq_u32(vandq_u32(vcleq_f32(values, vdupq_n_f32(bound)), uint32x4_t{1, 2, 4, 8}));
    }
};
#endif

#ifdef EIGENCLUSTER_DISPATCH
#define EIGENCLUSTER_AVX2 __attribute__((target("avx2,fma")))
struct Avx2 : Wide<32> {
    EIGENCLUSTER_AVX2 static void order(Pack<double>& low, Pack<double>& high) {
        const Pack<double> least = _mm256_min_pd(low, high);
        high = _mm256_max_pd(low, high);
        low = least;
    }
    EIGENCLUSTER_AVX2 static bool any_at_most(const Pack<double>& a, const Pack<double>& b) {
        return _mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LE_OQ)) != 0;
    }
    EIGENCLUSTER_AVX2 static unsigned at_most(const Pack<double>& values, double bound) {
        return unsigned(_mm256_movemask_pd(_mm256_cmp_pd(values, _mm256_set1_pd(bound), _CMP_LE_OQ)));
    }
    EIGENCLUSTER_AVX2 static unsigned at_most(const Pack<float>& values, float bound) {
        return unsigned(_mm256_movemask_ps(_mm256_cmp_ps(values, _mm256_set1_ps(bound), _CMP_LE_OQ)));
    }
    template <class Body>
    EIGENCLUSTER_AVX2 __attribute__((flatten)) static void run(const Body& body) {
        body(Avx2{});
    }
};

#define EIGENCLUSTER_AVX512 __attribute__((target("avx512f,avx2,fma")))
struct Avx512 : Wide<64> {
    EIGENCLUSTER_AVX512 static void order(Pack<double>& low, Pack<double>& high) {
        // The unmasked forms make GCC 12 warn about its own header.
        const Pack<double> least = _mm512_maskz_min_pd(0xFF, low, high);
        high = _mm512_maskz_max_pd(0xFF, low, high);
        low = least;
    }
    EIGENCLUSTER_AVX512 static bool any_at_most(const Pack<double>& a, const Pack<double>& b) {
        return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ) != 0;
    }
    EIGENCLUSTER_AVX512 static unsigned at_most(const Pack<double>& values, double bound) {
        return _mm512_cmp_pd_mask(values, _mm512_set1_pd(bound), _CMP_LE_OQ);
    }
    EIGENCLUSTER_AVX512 static unsigned at_most(const Pack<float>& values, float bound) {
        return _mm512_cmp_ps_mask(values, _mm512_set1_ps(bound), _CMP_LE_OQ);
    }
    template <class Body>
    EIGENCLUSTER_AVX512 __attribute__((flatten)) static void run(const Body& body) {
        body(Avx512{});
    }
};
#endif

/// Calls body(set) with the widest instruction set that this processor has.
template <class Body>
void vectorized(const Body& body) {
#ifdef EIGENCLUSTER_DISPATCH
    if (__builtin_cpu_supports("avx512f")) return Avx512::run(body);
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return Avx2::run(body);
#endif
#ifdef EIGENCLUSTER_NEON
    body(Neon{});
#else
    body(Portable{});
#endif
}

inline int lowest_bit(unsigned bits) {
#ifdef __GNUC__
    return __builtin_ctz(bits);
#else
    int bit = 0;
    while ((bits >> bit & 1U) == 0) ++bit;
    return bit;
#endif
}

template <class Pack, class T>
EIGENCLUSTER_INLINE inline void load(Pack& pack, const T* from) {
    std::memcpy(static_cast<void*>(&pack), from, sizeof pack);
}

template <class Pack, class T>
EIGENCLUSTER_INLINE inline void store(T* to, const Pack& pack) {
    std::memcpy(to, static_cast<const void*>(&pack), sizeof pack);
}

template <class Pack>
EIGENCLUSTER_INLINE inline void clear(Pack& pack) {
    std::memset(static_cast<void*>(&pack), 0, sizeof pack);
}

}  // namespace eigencluster::detail
