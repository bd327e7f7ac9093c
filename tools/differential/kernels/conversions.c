/* Conversions, saturation and calls of mathematical functions. */
#include "types.h"

void bytes_to_floats(float *restrict y, const u8 *x, int n) { EACH(i, n) y[i] = x[i] / 255.0f; }
void floats_to_shorts(i16 *restrict y, const float *x, int n) { EACH(i, n) y[i] = CLAMP(x[i], -1, 1) * 32767; }
void longs_to_doubles(double *restrict y, const u64 *x, int n) { EACH(i, n) y[i] = x[i]; }
void doubles_to_words(u32 *restrict y, const double *x, int n) { EACH(i, n) y[i] = x[i]; }
void narrow_doubles(float *restrict y, const double *x, int n) { EACH(i, n) y[i] = x[i]; }
void widen_halves(float *restrict y, const _Float16 *x, int n) { EACH(i, n) y[i] = x[i]; }
void widen_bytes(i64 *restrict y, const i8 *x, int n) { EACH(i, n) y[i] = x[i]; }
void narrow_words(u8 *restrict y, const u32 *x, int n) { EACH(i, n) y[i] = x[i] >> 4; }
void add_saturating(u8 *restrict y, const u8 *x, int n) { EACH(i, n) y[i] = MIN(y[i] + x[i], 255); }
void subtract_saturating(i16 *restrict y, const i16 *x, int n) { EACH(i, n) y[i] = CLAMP(y[i] - x[i], -32768, 32767); }
void pack_saturating(u8 *restrict y, const i32 *x, int n) { EACH(i, n) y[i] = CLAMP(x[i], 0, 255); }
void average(u8 *restrict y, const u8 *x, int n) { EACH(i, n) y[i] = (y[i] + x[i] + 1) >> 1; }
void fixed_point(i32 *restrict y, const i32 *x, int n) { EACH(i, n) y[i] = ((i64)y[i] * x[i] + (1 << 30)) >> 31; }
void lengths(float *restrict y, const float *x, int n) { EACH(i, n) y[i] = __builtin_sqrtf(x[i] * x[i] + y[i] * y[i]); }
void fractions(double *y, int n) { EACH(i, n) y[i] -= __builtin_floor(y[i]); }
void rounded(long *restrict y, const float *x, int n) { EACH(i, n) y[i] = __builtin_lrintf(x[i]); }
void logistic(float *y, int n) { EACH(i, n) y[i] = 1 / (1 + __builtin_expf(-y[i])); }
void waves(double *y, int n) { EACH(i, n) y[i] = __builtin_sin(y[i]) * __builtin_cos(y[i]); }
void powers(float *y, float e, int n) { EACH(i, n) y[i] = __builtin_powf(__builtin_fabsf(y[i]), e); }
void copy_signs(float *restrict y, const float *x, int n) { EACH(i, n) y[i] = __builtin_copysignf(y[i], x[i]); }
