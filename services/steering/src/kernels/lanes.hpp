// Numbers and vectors with one agent in each lane. Like its neighbours in this folder it has no include guard:
// kernels.cpp includes it once for each instruction set.

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Words = hn::RebindToUnsigned<Floats>;
using Integers = hn::RebindToSigned<Floats>;
using Real = hn::Vec<Floats>;
using Word = hn::Vec<Words>;
using Mask = hn::Mask<Floats>;

constexpr std::size_t kLanes = hn::MaxLanes(Floats());
/// A length below this has no direction. Its square is still a normal number.
constexpr float kTiny = 1e-15F;

HWY_INLINE Real all(float value) {
    return hn::Set(Floats(), value);
}

HWY_INLINE Real zero() {
    return hn::Zero(Floats());
}

HWY_INLINE Real load(const float* numbers) {
    return hn::LoadU(Floats(), numbers);
}

HWY_INLINE void store(Real value, float* numbers) {
    hn::StoreU(value, Floats(), numbers);
}

HWY_INLINE bool isNone(Mask mask) {
    return hn::AllFalse(Floats(), mask);
}

/// Highway's Min and Max differ between targets in what they make of -0 and NaN. Only on x86 do they equal a
/// comparison.
constexpr bool kMinIsComparison = HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3;

HWY_INLINE Real lesser(Real a, Real b) {
    return kMinIsComparison ? hn::Min(a, b) : hn::IfThenElse(a < b, a, b);
}

HWY_INLINE Real greater(Real a, Real b) {
    return kMinIsComparison ? hn::Max(a, b) : hn::IfThenElse(a > b, a, b);
}

HWY_INLINE Real clamped(Real value, Real low, Real high) {
    return lesser(greater(value, low), high);
}

/// The two forms are equal for a sum that starts at 0; each is the faster where it is used.
HWY_INLINE Real addWhere(Mask mask, Real sum, Real value) {
    return HWY_TARGET == HWY_AVX3 ? hn::IfThenElse(mask, sum + value, sum) : sum + hn::IfThenElseZero(mask, value);
}

/// A vector of N dimensions. With two, z is never loaded, measured or stored, so the compiler drops all work on it.
template <int N>
struct Vector {
    Real x, y, z;

    static HWY_INLINE Vector none() { return {zero(), zero(), zero()}; }
    static HWY_INLINE Vector of(Vec3 value) { return {all(value.x), all(value.y), all(N == 3 ? value.z : 0)}; }

    /// The vectors from an index on.
    template <class Arrays>
    static HWY_INLINE Vector at(const Arrays& axes, std::size_t index) {
        return {load(&axes[0][index]), load(&axes[1][index]), N == 3 ? load(&axes[2][index]) : zero()};
    }

    /// The one vector at an index, in every lane.
    static HWY_INLINE Vector one(const Axes<const float>& axes, std::size_t index) {
        return {all(axes[0][index]), all(axes[1][index]), N == 3 ? all(axes[2][index]) : zero()};
    }

    template <class Arrays>
    HWY_INLINE void put(Arrays& axes, std::size_t index) const {
        store(x, &axes[0][index]);
        store(y, &axes[1][index]);
        if constexpr (N == 3) {
            store(z, &axes[2][index]);
        }
    }

    HWY_INLINE Vector operator+(const Vector& other) const { return {x + other.x, y + other.y, z + other.z}; }
    HWY_INLINE Vector operator-(const Vector& other) const { return {x - other.x, y - other.y, z - other.z}; }
    HWY_INLINE Vector operator*(Real factor) const { return {x * factor, y * factor, z * factor}; }
};

template <int N>
HWY_INLINE Real dot(const Vector<N>& a, const Vector<N>& b) {
    const Real planar = a.x * b.x + a.y * b.y;
    return N == 3 ? planar + a.z * b.z : planar;
}

template <int N>
HWY_INLINE Real length(const Vector<N>& vector) {
    return hn::Sqrt(dot(vector, vector));
}

template <int N>
HWY_INLINE Vector<N> choose(Mask mask, const Vector<N>& yes, const Vector<N>& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}

template <int N>
HWY_INLINE Vector<N> addWhere(Mask mask, const Vector<N>& sum, const Vector<N>& value) {
    return {addWhere(mask, sum.x, value.x), addWhere(mask, sum.y, value.y),
            N == 3 ? addWhere(mask, sum.z, value.z) : sum.z};
}

/// The direction of a vector whose length is known.
template <int N>
HWY_INLINE Vector<N> unit(const Vector<N>& vector, Real size, const Vector<N>& fallback) {
    return choose(size > all(kTiny), vector * (all(1) / greater(size, all(kTiny))), fallback);
}

template <int N>
HWY_INLINE Vector<N> unit(const Vector<N>& vector, Real size) {
    return unit(vector, size, Vector<N>::none());
}

/// What shortens a length to a limit: exactly 1 if it is within it.
HWY_INLINE Real limitFactor(Real size, Real limit) {
    return lesser(limit / greater(size, all(kTiny)), all(1));
}

template <int N>
HWY_INLINE Vector<N> limit(const Vector<N>& vector, Real most) {
    return vector * limitFactor(length(vector), most);
}

/// A vector to the right of a unit one, about as long. Opposite directions get opposite rights.
template <int N>
HWY_INLINE Vector<N> rightOf(const Vector<N>& ahead) {
    const Vector<N> level{ahead.y, zero() - ahead.x, zero()};
    return N == 2 ? level : choose(hn::Abs(ahead.z) < all(0.9F), level, {ahead.z, zero(), zero() - ahead.x});
}

/// Whether an offset lies in the cone about a heading. Both sides are squared, with their signs kept, to save a root.
template <int N>
HWY_INLINE Mask isInCone(const Vector<N>& heading, const Vector<N>& offset, Real square, Real cone) {
    const Real along = dot(heading, offset);
    return along * hn::Abs(along) >= cone * square;
}

HWY_INLINE Word word(std::uint32_t value) {
    return hn::Set(Words(), value);
}

/// The finaliser of MurmurHash3.
HWY_INLINE Word scramble(Word bits) {
    bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), word(0x85ebca6bU));
    bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<13>(bits)), word(0xc2b2ae35U));
    return hn::Xor(bits, hn::ShiftRight<16>(bits));
}

/// The low ten bits, as a number between -1 and 1 that is never 0.
HWY_INLINE Real signedShare(Word bits) {
    const auto low = hn::BitCast(Integers(), hn::And(bits, word(1023)));
    return (hn::ConvertTo(Floats(), low) - all(511.5F)) * all(1.F / 512);
}

/// A point of the cube from -1 to 1 that depends only on a key.
template <int N>
HWY_INLINE Vector<N> noise(Word key) {
    const Word bits = scramble(key + word(0x9e3779b9U));
    return {signedShare(bits), signedShare(hn::ShiftRight<10>(bits)), signedShare(hn::ShiftRight<20>(bits))};
}
