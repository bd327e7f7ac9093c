// Usage: driver LIBRARY... -- KERNEL...
// Prints a line for each kernel: its least time in nanoseconds, for each library.

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

// The arrays fit in the first-level cache, and start at different places within a page.
enum { ELEMENTS = 1024, WORDS = 4 * ELEMENTS + 80, CALLS = 40, ROUNDS = 400, MOST_LIBRARIES = 8 };
static _Alignas(64) uint32_t arrays[3][WORDS];

typedef void Kernel(void *, const void *, const void *, long);

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

// Random bits that are also ordinary floats and doubles.
static void fill(void) {
  uint32_t state = 1;
  for (int array = 0; array < 3; array++)
    for (int i = 0; i < WORDS; i++) {
      state = state * 1664525 + 1013904223;
      arrays[array][i] = 0x3f800000 | state >> 9;
    }
}

int main(int count, char **words) {
  void *libraries[MOST_LIBRARIES];
  int builds = 0;
  for (; builds < MOST_LIBRARIES && builds + 1 < count && strcmp(words[builds + 1], "--"); builds++)
    if (!(libraries[builds] = dlopen(words[builds + 1], RTLD_NOW))) return fprintf(stderr, "%s\n", dlerror()), 1;
  for (int word = builds + 2; word < count; word++) {
    double least[MOST_LIBRARIES];
    fill();
    // The builds take turns, so that a slow spell of the machine falls on all of them.
    for (int round = 0; round < ROUNDS; round++)
      for (int build = 0; build < builds; build++) {
        Kernel *kernel = (Kernel *)dlsym(libraries[build], words[word]);
        if (!kernel) return fprintf(stderr, "%s\n", dlerror()), 1;
        double start = now();
        for (int call = 0; call < CALLS; call++) kernel(arrays[0], arrays[1], arrays[2], ELEMENTS);
        double time = (now() - start) / CALLS;
        if (round == 0 || time < least[build]) least[build] = time;
      }
    for (int build = 0; build < builds; build++) printf("%.1f ", least[build]);
    printf("\n");
  }
}
