// These go wrong on request, which `--param faults=1` makes.

#include <cstdlib>
#include <gtest/gtest.h>

static bool wantsFaults() { return std::getenv("WANT_FAULTS"); }

TEST(Fault, Fails) { EXPECT_FALSE(wantsFaults()) << "as requested"; }

TEST(Fault, Crashes) {
  if (wantsFaults())
    std::abort();
}
