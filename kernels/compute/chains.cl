// The arithmetic peak: every value takes STEPS turns of x = x * m + d.
//
// A work-item keeps CHAINS independent vectors of WIDTH values in registers, enough to hide the
// latency of the operation. m and d are arguments, so no two steps can be merged. Bound by the
// arithmetic units, or by memory when STEPS is small.
//
// Short types would soon repeat themselves, and hide a missing step. So they are stirred after
// each LAP steps, which is not counted. Halves take another m in odd steps.

#if WITH_HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#if WITH_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#if WIDTH == 1
typedef VALUE vector;
#else
typedef JOIN(VALUE, WIDTH) vector;
#endif

// Between steps a byte is held in a short, whose high bits never reach the low ones. In a uchar,
// NVIDIA's compiler makes it a fifth slower.
#if WIDTH == 1 && BYTES == 1
typedef ushort held;
#else
typedef vector held;
#endif

#if WITH_FMA
#define MULTIPLY_ADD(x, m, d) fma(x, m, d)
#elif WIDTH == 1 && !WITH_HALF  // a short scalar would become a signed int, and overflow
#define MULTIPLY_ADD(x, m, d) (1U * (x) * (m) + (d))
#else
#define MULTIPLY_ADD(x, m, d) ((x) * (m) + (d))
#endif

#if WITH_HALF
#define STIR(x) STIR_HALF(x, VALUE, LAP)
#define FACTOR_OF(step) ((step) % 2 == 0 ? m : odd_m)
#else
#define STIR(x) STIR_INTEGER((vector)(x))
#define FACTOR_OF(step) m
#endif

#define TAKE_STEP(step) \
  UNROLLED (j, CHAINS) x[j] = MULTIPLY_ADD(x[j], FACTOR_OF(step), d)

#define TAKE_RUNS(count, length)                                           \
  _Pragma("unroll 1") for (int run = 0; run < (count) / (length); ++run) { \
    UNROLLED (step, length) TAKE_STEP(run*(length) + step);                \
  }                                                                        \
  UNROLLED (step, (count) % (length)) TAKE_STEP((count) / (length) * (length) + step);

#define TAKE_STEPS(count) TAKE_RUNS(count, (count) > 0 && (count) < UNROLL ? (count) : UNROLL)

// Halves cannot be arguments everywhere, so the factors come as FACTOR.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void multiply_add(
    global const vector* restrict in, global vector* restrict out, FACTOR factor, FACTOR odd_factor,
    FACTOR addend) {
  const size_t first = get_group_id(0) * CHAINS * GROUP + get_local_id(0);
  vector m = (VALUE)factor;
  vector d = (VALUE)addend;
#if WITH_HALF
  // Given one half for both lanes, NVIDIA uses only one of its two units. These zeros hide that.
  const vector zeros = in[first] - in[first];
  m += zeros;
  const vector odd_m = (VALUE)odd_factor + zeros;
  d += zeros;
#endif
  held x[CHAINS];
  UNROLLED (j, CHAINS) x[j] = in[first + j * GROUP];
#if LAP
#pragma unroll 1
  for (int lap = 0; lap < STEPS / LAP; ++lap) {
    TAKE_STEPS(LAP)
    UNROLLED (j, CHAINS) x[j] = STIR(x[j]);
  }
  TAKE_STEPS(STEPS % LAP)
#else
  TAKE_STEPS(STEPS)
#endif
  UNROLLED (j, CHAINS) out[first + j * GROUP] = x[j];
}
