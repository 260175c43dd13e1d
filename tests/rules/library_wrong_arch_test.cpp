#include "rules/setup_scenes.h"

namespace gpuwhy::scenes {
namespace {

TEST(LibraryWrongArch, FiresInPlaceOfAMissingDriver) {
  EXPECT_EQ(ids(asking_for({found("libcuda.so.1", LibraryState::kWrongArchitecture)})),
            Ids{"library-wrong-arch"});
}

TEST(LibraryWrongArch, SilentWhenARightCopyFollows) {
  LibraryRequest request = found("libcuda.so.1");
  request.found.insert(request.found.begin(),
                       {.path = "/lib32/libcuda.so.1", .state = LibraryState::kWrongArchitecture});
  EXPECT_EQ(ids(asking_for({request})), Ids{});
}

}  // namespace
}  // namespace gpuwhy::scenes
