#include "CallCount.h"

#include <gtest/gtest.h>

TEST(CallCount, RefusesProse) { EXPECT_FALSE(countCalls("hello")); }

TEST(CallCount, IsSkipped) { GTEST_SKIP() << "not on this machine"; }

TEST(CallCount, DISABLED_NeverRuns) { FAIL(); }

class Repeated : public testing::TestWithParam<unsigned> {};

TEST_P(Repeated, CountsEach) {
  std::string text = "define void @f() {\n";
  for (unsigned call = 0; call < GetParam(); ++call)
    text += "call void @f()\n";
  EXPECT_EQ(countCalls(text + "ret void\n}"), GetParam());
}

INSTANTIATE_TEST_SUITE_P(Small, Repeated, testing::Values(0, 1, 7));
