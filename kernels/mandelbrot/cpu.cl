// Mandelbrot counts for CPUs. A work-item owns a tile COLUMNS wide, held row by row in CHAINS
// vectors of LANES pixels: enough independent ones to hide the latency of fma.
//
// The tile runs BLOCK steps with one test at the end. If a pixel left on the way, the block is run
// again with a test at every step. Bound by the vector units, and by pixels that idle in their
// tile.

typedef JOIN(REAL, LANES) realv;
#if WITH_DOUBLE
typedef long mask;
typedef JOIN(long, LANES) maskv;
#else
typedef int mask;
typedef JOIN(int, LANES) maskv;
#endif

#define COLUMN(chain, lane) (first_column + ((chain) * LANES + (lane)) % COLUMNS)
#define ROW(chain, lane) (first_row + ((chain) * LANES + (lane)) / COLUMNS)

kernel void mandelbrot(global uint* counts, uint width, uint height, uint limit, REAL left,
                       REAL bottom, REAL dx, REAL dy) {
  const uint first_column = get_global_id(0) * COLUMNS;
  const uint first_row = get_global_id(1) * (LANES * CHAINS / COLUMNS);

  realv cx[CHAINS], cy[CHAINS], x[CHAINS], y[CHAINS];
  maskv live[CHAINS], count[CHAINS];  // a live lane has all its bits set
  UNROLLED (i, CHAINS) {
    REAL columns[LANES], rows[LANES];
    UNROLLED (lane, LANES) {
      columns[lane] = min(COLUMN(i, lane), width - 1);
      rows[lane] = min(ROW(i, lane), height - 1);
    }
    cx[i] = fma(JOIN(vload, LANES)(0, columns), (realv)dx, (realv)left);
    cy[i] = fma(JOIN(vload, LANES)(0, rows), (realv)dy, (realv)bottom);
    x[i] = y[i] = 0;
    live[i] = -1;
    count[i] = 0;
  }

  bool may_skip_tests = false;
  for (uint done = 0; done < limit;) {
    if (may_skip_tests && done + BLOCK <= limit) {
      realv trial_x[CHAINS], trial_y[CHAINS];
      UNROLLED (i, CHAINS) {
        trial_x[i] = x[i];
        trial_y[i] = y[i];
      }
      for (int step = 0; step < BLOCK; ++step) {
        UNROLLED (i, CHAINS) STEP(realv, trial_x[i], trial_y[i], cx[i], cy[i])
      }
      maskv left_in_block = 0;
      UNROLLED (i, CHAINS) left_in_block |= live[i] & ~INSIDE(trial_x[i], trial_y[i]);
      if (!any(left_in_block)) {
        UNROLLED (i, CHAINS) {
          x[i] = trial_x[i];
          y[i] = trial_y[i];
          count[i] += live[i] & BLOCK;
        }
        done += BLOCK;
        continue;
      }
    }

    const uint steps = min(limit - done, done == 0 ? 8U : (uint)BLOCK);
    for (uint step = 0; step < steps; ++step) {
      UNROLLED (i, CHAINS) {
        live[i] &= INSIDE(x[i], y[i]);
        count[i] -= live[i];
        STEP(realv, x[i], y[i], cx[i], cy[i])
      }
    }
    done += steps;
    maskv still_live = 0;
    maskv may_return = 0;
    UNROLLED (i, CHAINS) {
      live[i] &= INSIDE(x[i], y[i]);
      still_live |= live[i];
      may_return |= live[i] & ~ESCAPE_IS_FINAL(cx[i], cy[i]);
    }
    if (!any(still_live)) break;
    may_skip_tests = !any(may_return);
  }

  UNROLLED (i, CHAINS) {
    mask lanes[LANES];
    JOIN(vstore, LANES)(count[i], 0, lanes);
    for (uint lane = 0; lane < LANES; ++lane) {
      if (COLUMN(i, lane) < width && ROW(i, lane) < height)
        counts[(size_t)ROW(i, lane) * width + COLUMN(i, lane)] = lanes[lane];
    }
  }
}
