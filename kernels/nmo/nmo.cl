// What the NMO kernels share. Times are in samples. Trace i begins at traces[PADDING + i * pitch],
// with PADDING zeros on either side, and a gather's traces stand in the order of their mutes.

#pragma OPENCL FP_CONTRACT OFF

#define NMO_PARAMETERS                                                                 \
  global const float *restrict traces, global const uint *restrict starts,             \
      global const float *restrict squared_offsets, global const uint *restrict mutes, \
      global const float *restrict slowness, global const float *restrict weights,     \
      global float *restrict stack, uint gathers, uint samples, uint pitch, float start

// Where a trace holds what belongs at the vertical time. The reference rounds the same way.
#define MOVED_TIME(squared_offset, slowness, vertical) \
  sqrt(fma(squared_offset, slowness, (vertical) * (vertical)))

#define RAMP_STEP (1.0f / 25)
