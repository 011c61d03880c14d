#include "files/base64.hpp"

#include <gtest/gtest.h>

#include <map>
#include <string>

namespace gridpath {
namespace {

TEST(Base64, MatchesTheExamplesOfItsStandard) {
  for (const auto& [bytes, text] : std::map<std::string, std::string>{
           {"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}, {"\xff\xfe", "//4="}}) {
    EXPECT_EQ(encode_base64(bytes), text);
    EXPECT_EQ(decode_base64(text), bytes);
  }
}

TEST(Base64, RefusesOtherText) {
  EXPECT_EQ(decode_base64("Zm9v\n YmFy\n"), "foobar");
  EXPECT_FALSE(decode_base64("Zm9v!"));
  EXPECT_FALSE(decode_base64("Zm9vY"));
}

}  // namespace
}  // namespace gridpath
