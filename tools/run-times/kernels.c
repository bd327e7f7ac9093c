// Loops of the kinds that programs spend their time in. Each takes the same arguments, so that one
// driver can time them all: an output, two inputs and a count of elements.

#include <stddef.h>
#include <stdint.h>

#define KERNEL(name, Out, In) void name(Out *restrict out, const In *a, const In *b, long n)
#define EACH for (long i = 0; i < n; i++)

typedef struct { float re, im; } Complex;
typedef struct { uint8_t r, g, b, a; } Pixel;
typedef struct { float x, y, z; } Point;

// Arithmetic
KERNEL(saxpy, float, float) { EACH out[i] = a[i] * 1.5f + b[i]; }
KERNEL(daxpy, double, double) { EACH out[i] = a[i] * 1.5 + b[i]; }
KERNEL(add_bytes, uint8_t, uint8_t) { EACH out[i] = a[i] + b[i]; }
KERNEL(multiply_shorts, int16_t, int16_t) { EACH out[i] = a[i] * b[i]; }
KERNEL(multiply_ints, uint32_t, uint32_t) { EACH out[i] = a[i] * b[i]; }
KERNEL(multiply_longs, uint64_t, uint64_t) { EACH out[i] = a[i] * b[i]; }
KERNEL(divide_floats, float, float) { EACH out[i] = a[i] / b[i]; }
KERNEL(divide_by_seven, int32_t, int32_t) { EACH out[i] = a[i] / 7; }
KERNEL(square_roots, float, float) { EACH out[i] = __builtin_sqrtf(a[i]); }
KERNEL(polynomial, float, float) { EACH out[i] = ((a[i] * 0.1f + 0.2f) * a[i] + 0.3f) * a[i] + 0.4f; }
KERNEL(shift_by_each, uint32_t, uint32_t) { EACH out[i] = a[i] << (b[i] & 31); }
KERNEL(count_bits, uint32_t, uint32_t) { EACH out[i] = __builtin_popcount(a[i]); }
KERNEL(swap_bytes, uint32_t, uint32_t) { EACH out[i] = __builtin_bswap32(a[i]); }
KERNEL(mix_hash, uint32_t, uint32_t) {
  EACH {
    uint32_t x = (a[i] ^ a[i] >> 15) * 0x2c1b3c6dU;
    out[i] = x ^ x >> 12;
  }
}

// Choices
KERNEL(clamp, int32_t, int32_t) { EACH out[i] = a[i] < -100 ? -100 : a[i] > 100 ? 100 : a[i]; }
KERNEL(rectify, float, float) { EACH out[i] = a[i] > 1.5f ? a[i] : 0; }
KERNEL(add_saturated, uint8_t, uint8_t) { EACH out[i] = a[i] + b[i] > 255 ? 255 : a[i] + b[i]; }
KERNEL(upper_case, char, char) { EACH out[i] = a[i] >= 'a' && a[i] <= 'z' ? a[i] - 32 : a[i]; }
KERNEL(store_if, int32_t, int32_t) { EACH if (a[i] & 0x100) out[i] = b[i]; }

// Conversions
KERNEL(bytes_to_floats, float, uint8_t) { EACH out[i] = a[i] * (1.0f / 255); }
KERNEL(floats_to_shorts, int16_t, float) { EACH out[i] = (int32_t)(a[i] * 1000); }
KERNEL(widen_floats, double, float) { EACH out[i] = a[i]; }
KERNEL(average, uint8_t, uint8_t) { EACH out[i] = (a[i] + b[i] + 1) >> 1; }

// Reductions
KERNEL(sum_ints, uint32_t, uint32_t) { uint32_t sum = 0; EACH sum += a[i]; *out = sum; }
KERNEL(sum_floats, float, float) { float sum = 0; EACH sum += a[i]; *out = sum; }
KERNEL(greatest, int32_t, int32_t) { int32_t most = 0; EACH most = a[i] > most ? a[i] : most; *out = most; }
KERNEL(dot_shorts, uint32_t, int16_t) { uint32_t sum = 0; EACH sum += a[i] * b[i]; *out = sum; }
KERNEL(count_equal, long, int32_t) { long count = 0; EACH count += a[i] == b[i]; *out = count; }
KERNEL(sum_differences, int32_t, uint8_t) { int32_t sum = 0; EACH sum += __builtin_abs(a[i] - b[i]); *out = sum; }

// Ways through memory
KERNEL(stencil, float, float) { EACH out[i] = a[i] + a[i + 1] + a[i + 2]; }
KERNEL(reverse, int32_t, int32_t) { EACH out[i] = a[n - 1 - i]; }
KERNEL(count_down, uint32_t, uint32_t) { for (long i = n - 1; i >= 0; i--) out[i] = a[i] + b[i]; }
KERNEL(walk_pointers, float, float) { for (const float *end = a + n; a != end;) *out++ = *a++ * *b++; }
KERNEL(add_pairs, uint32_t, uint32_t) { for (long i = 0; i < n; i += 2) out[i / 2] = a[i] + a[i + 1]; }
KERNEL(look_up, int32_t, int32_t) { EACH out[i] = b[a[i] & 255]; }
KERNEL(fixed_length, uint32_t, uint32_t) { for (int i = 0; i < 1000; i++) out[i] = a[i] * 3 + b[i]; }
KERNEL(grey, uint8_t, Pixel) { EACH out[i] = (77 * a[i].r + 150 * a[i].g + 29 * a[i].b) >> 8; }
KERNEL(squared_lengths, float, Point) { EACH out[i] = a[i].x * a[i].x + a[i].y * a[i].y + a[i].z * a[i].z; }
KERNEL(multiply_complex, Complex, Complex) {
  EACH out[i] = (Complex){a[i].re * b[i].re - a[i].im * b[i].im, a[i].re * b[i].im + a[i].im * b[i].re};
}
void may_overlap(uint32_t *out, const uint32_t *a, const uint32_t *b, long n) { EACH out[i] = a[i] - b[i]; }

// Nests, and loops that stay scalar
KERNEL(add_rows, float, float) {
  long width = n / 4;
  for (long row = 0; row < n / 256; row++)
    for (long i = 0; i < width; i++) out[row * width + i] = a[row * width + i] + b[i];
}
KERNEL(filter_taps, float, float) {
  EACH {
    float sum = 0;
    for (int tap = 0; tap < 8; tap++) sum += a[i + tap] * b[tap];
    out[i] = sum;
  }
}
KERNEL(prefix_sums, uint32_t, uint32_t) { uint32_t sum = 0; EACH out[i] = sum += a[i]; }
KERNEL(histogram, uint32_t, uint8_t) { EACH out[a[i]]++; }
