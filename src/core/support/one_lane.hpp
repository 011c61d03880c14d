#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

// Stands in for the SIMD library Highway if that is missing: a vector is a number, a mask a bool.

#define HWY_NAMESPACE scalar
#define HWY_BEFORE_NAMESPACE() static_assert(true)
#define HWY_AFTER_NAMESPACE() static_assert(true)
#define HWY_INLINE inline
#define HWY_ONCE 1
#define HWY_HAVE_SCALABLE 0
#define GRIDPATH_ONE_LANE 1
#define GRIDPATH_VECTORIZED_FIXED(function) (&scalar::function)
#define GRIDPATH_VECTORIZED(function) (&scalar::function)
#define GRIDPATH_LANES ::gridpath::one_lane

// NOLINTBEGIN(readability-identifier-naming): these are Highway's names.
// clang-format off
namespace gridpath::one_lane {

template <class T> struct ScalableTag { using Lane = T; };
template <class T, std::size_t> using CappedTag = ScalableTag<T>;
template <class Tag> using Vec = typename Tag::Lane;
template <class T, class Tag> using Rebind = ScalableTag<T>;
template <class Tag> using Mask = bool;

template <class Tag> constexpr std::size_t Lanes(Tag) { return 1; }
template <class Tag> constexpr std::size_t MaxLanes(Tag) { return 1; }
template <class Tag> Vec<Tag> Zero(Tag) { return 0; }
template <class Tag> Vec<Tag> Set(Tag, Vec<Tag> value) { return value; }
template <class Tag> Vec<Tag> Iota(Tag, Vec<Tag> first) { return first; }
template <class Tag> Vec<Tag> Reverse(Tag, Vec<Tag> a) { return a; }
template <class Tag> Vec<Tag> LoadU(Tag, const Vec<Tag>* from) { return *from; }
template <class Tag> void StoreU(Vec<Tag> a, Tag, Vec<Tag>* to) { std::memcpy(to, &a, sizeof a); }

template <class Tag> Vec<Tag> Load(Tag, const Vec<Tag>* from) { return *from; }
template <class Tag> void Store(Vec<Tag> a, Tag, Vec<Tag>* to) { *to = a; }
template <class Tag, class T> Vec<Tag> PromoteTo(Tag, T a) { return a; }

template <class T> T Abs(T a) { return a < 0 ? -a : a; }
template <class T> T Div(T a, T b) { return a / b; }
template <class T> T Min(T a, T b) { return b < a ? b : a; }
template <class Tag> Vec<Tag> MinOfLanes(Tag, Vec<Tag> a) { return a; }
template <class T> T Xor(T a, T b) { return static_cast<T>(a ^ b); }
inline std::uint16_t SaturatedAdd(std::uint16_t a, std::uint16_t b) { return static_cast<std::uint16_t>(Min(a + b, 0xffff)); }
template <class T> T Add(T a, T b) { return a + b; }
template <class T> T Sub(T a, T b) { return a - b; }
template <class T> T Max(T a, T b) { return a < b ? b : a; }
template <class Tag> Vec<Tag> MaxOfLanes(Tag, Vec<Tag> a) { return a; }
template <class T> T GetLane(T a) { return a; }
template <class T> T Mul(T a, T b) { return a * b; }
template <class T> T And(T a, T b) { return static_cast<T>(a & b); }
template <class T> T Or(T a, T b) { return static_cast<T>(a | b); }
template <class T> T AndNot(T a, T b) { return static_cast<T>((a & b) ^ b); }
template <class T> T ShiftLeftSame(T a, int bits) { return a << bits; }
template <int Bits, class T> T ShiftRight(T a) { return a >> Bits; }

template <class T> bool Eq(T a, T b) { return a == b; }
template <class T> bool TestBit(T a, T bit) { return (a & bit) != 0; }
template <class T> T IfThenElse(bool mask, T a, T b) { return mask ? a : b; }
template <class T> T IfThenZeroElse(bool mask, T a) { return mask ? 0 : a; }
template <class Tag> bool AllFalse(Tag, bool mask) { return !mask; }
template <class Tag> int FindFirstTrue(Tag, bool mask) { return mask ? 0 : -1; }
template <class Tag> bool LoadMaskBits(Tag, const std::uint8_t* from) { return (*from & 1) != 0; }
template <class Tag> bool AllTrue(Tag, bool mask) { return mask; }
template <class T> bool Lt(T a, T b) { return a < b; }
template <class Tag> void StoreMaskBits(Tag, bool mask, std::uint8_t* to) { *to = mask ? 1 : 0; }

}  // namespace gridpath::one_lane
// clang-format on
// NOLINTEND(readability-identifier-naming)
