#include <weft/text/csv.hpp>

#include <gtest/gtest.h>

namespace weft {
namespace {

TEST(Csv, AnOrdinaryNameIsWrittenAsItIs) {
    for (const char* name :
         {"Sheep", "Wave 2", "a=b", "Twin#7", "May", "Mars 2", "Nancy", "Übel", "Овцы", "羊", "_x"}) {
        EXPECT_EQ(csvText(name), name);
    }
}

TEST(Csv, ANameThatWouldBeReadAsAFormulaOrAValueGetsAnApostrophe) {
    for (const std::string name :
         {"=1+1", "+a",  "-a", "@SUM(A1)", " =1",  "＝1", "007", "1e5",   "1-2",   "12:30", "50%",     "$5",
          "€5",   "(1)", ".5", "#N/A",     "TRUE", "NaN", "NA",  "SEPT2", "Mar-1", "May 5", "'quoted", ""}) {
        EXPECT_EQ(csvText(name), '\'' + name);
    }
}

TEST(Csv, SeparatorsAreQuotedAndControlCharactersWrittenOut) {
    EXPECT_EQ(csvText("a,\"b\"\nc"), "\"a,\"\"b\"\"\nc\"");
    EXPECT_EQ(csvText("a;b"), "\"a;b\"");
    EXPECT_EQ(csvText("\t=1"), "\"'\t=1\"");
    EXPECT_EQ(csvText("a\r\x1B[0m"), "a\\u000D\\u001B[0m");
}

} // namespace
} // namespace weft
