/* Strides, gathers, structs and copies. */
#include "types.h"

struct pixel { u8 red, green, blue; };
struct pair { float real, imaginary; };
struct body { double position[3], velocity[3]; i32 alive; };
struct node { struct node *next; i64 value; };

extern const u16 table[256];
static i32 counters[1024];

void evens(i32 *restrict y, const i32 *x, int n) { EACH(i, n) y[i] = x[2 * i]; }
void strided(float *restrict y, const float *x, int step, int n) { EACH(i, n) y[i] = x[i * step]; }
void backwards(i16 *restrict y, const i16 *x, int n) { EACH(i, n) y[i] = x[n - 1 - i]; }
void gather(float *restrict y, const float *x, const i32 *at, int n) { EACH(i, n) y[i] = x[at[i]] * 2; }
void scatter(i32 *restrict y, const i32 *x, const u16 *at, int n) { EACH(i, n) y[at[i]] = x[i] + 1; }
void translate(u16 *restrict y, const u8 *x, int n) { EACH(i, n) y[i] = table[x[i]]; }
i32 *histogram(const u8 *x, int n) { EACH(i, n) counters[x[i]]++; return counters; }
void zip(u8 *restrict y, const u8 *a, const u8 *b, int n) { EACH(i, n) y[2 * i] = a[i], y[2 * i + 1] = b[i]; }
void smooth(float *restrict y, const float *x, int n) { EACH(i, n) y[i] = (x[i] + x[i + 1] + x[i + 2]) / 3; }
void clear(i64 *y, int n) { EACH(i, n) y[i] = 0; }
void copy_body(struct body *to, const struct body *from) { *to = *from; }
void advance(char **p, usize by, int n) { EACH(i, n) p[i] += by; }
i64 walk(const struct node *at) { i64 s = 0; for (; at; at = at->next) s += at->value; return s; }
void transpose(i32 y[restrict 4][4], const i32 x[4][4]) { EACH(i, 4) EACH(j, 4) y[i][j] = x[j][i]; }

void differences(i32 *restrict y, const i32 *x, int n) {
  i32 previous = 0;
  EACH(i, n) y[i] = x[i] - previous, previous = x[i];
}

void grey(u8 *restrict y, const struct pixel *x, int n) {
  EACH(i, n) y[i] = (77 * x[i].red + 150 * x[i].green + 29 * x[i].blue) >> 8;
}

void add_alpha(u8 *restrict y, const struct pixel *x, int n) {
  EACH(i, n) y[4 * i] = x[i].blue, y[4 * i + 1] = x[i].green, y[4 * i + 2] = x[i].red, y[4 * i + 3] = 255;
}

void complex_product(struct pair *restrict y, const struct pair *a, const struct pair *b, int n) {
  EACH(i, n) {
    y[i].real = a[i].real * b[i].real - a[i].imaginary * b[i].imaginary;
    y[i].imaginary = a[i].real * b[i].imaginary + a[i].imaginary * b[i].real;
  }
}

void move_bodies(struct body *b, double step, int n) {
  EACH(i, n) if (b[i].alive) EACH(k, 3) b[i].position[k] += step * b[i].velocity[k];
}
