/* Lane-wise arithmetic on narrow and wide types. */
#include "types.h"

void axpy(float *restrict y, const float *x, float a, int n) { EACH(i, n) y[i] += a * x[i]; }
void may_alias(double *y, const double *x, const double *z, int n) { EACH(i, n) y[i] = x[i] * z[i] - y[i]; }
void multiply_bytes(u8 *restrict y, const u8 *x, int n) { EACH(i, n) y[i] *= x[i]; }
void multiply_longs(i64 *restrict y, const i64 *x, int n) { EACH(i, n) y[i] = y[i] * x[i] + 3; }
void divide_by_seven(i32 *y, int n) { EACH(i, n) y[i] /= 7; }
void remainder_of_ten(u16 *y, int n) { EACH(i, n) y[i] %= 10; }
void divide_by_sixteen(i16 *y, int n) { EACH(i, n) y[i] /= 16; }
void divide_lanes(u32 *restrict y, const u32 *x, int n) { EACH(i, n) y[i] /= x[i] | 1; }
void reciprocal(float *y, int n) { EACH(i, n) y[i] = 1.0f / y[i]; }
void shift_all(i16 *y, int by, int n) { EACH(i, n) y[i] >>= by; }
void shift_each(u64 *restrict y, const u8 *by, int n) { EACH(i, n) y[i] <<= by[i] & 63; }
void rotate(u32 *y, int n) { EACH(i, n) y[i] = (y[i] << 5 | y[i] >> 27) ^ 0x9e3779b9u; }
void count_ones(u32 *y, int n) { EACH(i, n) y[i] = __builtin_popcount(y[i]); }
void leading_zeros(u64 *y, int n) { EACH(i, n) y[i] = y[i] ? __builtin_clzll(y[i]) : 64; }
void swap_bytes(u32 *y, int n) { EACH(i, n) y[i] = __builtin_bswap32(y[i]); }
void reverse_bits(u8 *y, int n) { EACH(i, n) y[i] = __builtin_bitreverse8(y[i]); }
void high_product(i16 *restrict y, const i16 *x, int n) { EACH(i, n) y[i] = y[i] * x[i] >> 16; }
void squares(i32 *y, int n) { EACH(i, n) y[i] = i * i; }
void scale_halves(_Float16 *y, _Float16 a, int n) { EACH(i, n) y[i] = y[i] * a + 1; }

void polynomial(double *y, int n) {
  EACH(i, n) y[i] = ((0.125 * y[i] - 0.3) * y[i] + 1.7) * y[i] + 2;
}

void scramble(u64 *y, int n) {
  EACH(i, n) {
    u64 x = y[i] ^ y[i] >> 31;
    x *= 0x2545f4914f6cdd1dull;
    y[i] = x ^ x >> 29;
  }
}
