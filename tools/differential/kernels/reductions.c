/* Loops that fold an array into a value. */
#include "types.h"

i32 sum(const i32 *x, int n) { i32 s = 0; EACH(i, n) s += x[i]; return s; }
u64 sum_of_bytes(const u8 *x, int n) { u64 s = 0; EACH(i, n) s += x[i]; return s; }
float dot(const float *x, const float *y, int n) { float s = 0; EACH(i, n) s += x[i] * y[i]; return s; }
i32 dot_of_bytes(const i8 *x, const i8 *y, int n) { i32 s = 0; EACH(i, n) s += x[i] * y[i]; return s; }
i64 dot_of_shorts(const i16 *x, const i16 *y, int n) { i64 s = 0; EACH(i, n) s += x[i] * y[i]; return s; }
double product(const double *x, int n) { double p = 1; EACH(i, n) p *= x[i]; return p; }
i16 least(const i16 *x, int n) { i16 m = 32767; EACH(i, n) m = MIN(m, x[i]); return m; }
float greatest(const float *x, int n) { float m = 0; EACH(i, n) m = __builtin_fmaxf(m, x[i]); return m; }
u8 parity(const u8 *x, int n) { u8 p = 0; EACH(i, n) p ^= x[i]; return p; }
int count_above(const double *x, double t, int n) { int c = 0; EACH(i, n) c += x[i] > t; return c; }
int any_negative(const i64 *x, int n) { int found = 0; EACH(i, n) if (x[i] < 0) found = 1; return found; }
int last_match(const i32 *x, i32 key, int n) { int at = -1; EACH(i, n) if (x[i] == key) at = i; return at; }
u32 distance(const u8 *x, const u8 *y, int n) { u32 s = 0; EACH(i, n) s += __builtin_abs(x[i] - y[i]); return s; }
void running_total(i32 *x, int n) { EACH(i, n) x[i + 1] += x[i]; }

float variance(const float *x, int n) {
  float total = 0, squares = 0;
  EACH(i, n) total += x[i], squares += x[i] * x[i];
  return (squares - total * total / n) / n;
}

void matrix_product(float c[restrict 16][16], const float a[16][16], const float b[16][16]) {
  EACH(i, 16) EACH(k, 16) EACH(j, 16) c[i][j] += a[i][k] * b[k][j];
}
