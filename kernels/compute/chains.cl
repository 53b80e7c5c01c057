// The arithmetic peak: every value takes STEPS turns of x = x * m + d.
//
// A work-item keeps CHAINS independent vectors of WIDTH values in registers, enough to hide the
// latency of the operation. m and d are arguments, so no two steps can be merged. Bound by the
// arithmetic units, or by memory when STEPS is small.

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

#if WITH_FMA
#define MULTIPLY_ADD(x, m, d) fma(x, m, d)
#elif WIDTH == 1 && !WITH_HALF  // a short scalar would become a signed int, and overflow
#define MULTIPLY_ADD(x, m, d) (1U * (x) * (m) + (d))
#else
#define MULTIPLY_ADD(x, m, d) ((x) * (m) + (d))
#endif

#define RUN (STEPS < UNROLL ? STEPS : UNROLL)

// Halves cannot be arguments everywhere, so the factors come as FACTOR.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void multiply_add(
    global const vector* restrict in, global vector* restrict out, FACTOR factor, FACTOR addend) {
  const size_t first = get_group_id(0) * CHAINS * GROUP + get_local_id(0);
  vector m = (VALUE)factor;
  vector d = (VALUE)addend;
#if WITH_HALF
  // Given one half for both lanes, NVIDIA uses only one of its two units. These zeros hide that.
  const vector zeros = in[first] - in[first];
  m += zeros;
  d += zeros;
#endif
  vector x[CHAINS];
  UNROLLED (j, CHAINS) x[j] = in[first + j * GROUP];
#pragma unroll 1
  for (int run = 0; run < STEPS / RUN; ++run) {
    UNROLLED (step, RUN)
      UNROLLED (j, CHAINS) x[j] = MULTIPLY_ADD(x[j], m, d);
  }
  UNROLLED (step, STEPS % RUN)
    UNROLLED (j, CHAINS) x[j] = MULTIPLY_ADD(x[j], m, d);
  UNROLLED (j, CHAINS) out[first + j * GROUP] = x[j];
}
