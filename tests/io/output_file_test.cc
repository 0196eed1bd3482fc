#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "io/file_test.h"
#include "io/small_disk.h"

namespace twinbit::test {
namespace {

using enum Type;
using Output = FileTest;
namespace fs = std::filesystem;

void write_text(OutputFile& file, std::string_view text) {
  file.write(std::as_bytes(std::span(text)));
}

void replace(const fs::path& path, std::string_view text) {
  OutputFile file(path);
  write_text(file, text);
  file.commit();
}

TEST_F(Output, AppearsOnlyAtCommit) {
  const fs::path path = folder.put("a", "old");
  OutputFile file(path);
  write_text(file, "new text");
  file.overwrite(0, std::as_bytes(std::span("N", 1)));
  EXPECT_EQ(content_of(path), "old");
  file.commit();
  EXPECT_EQ(content_of(path), "New text");
  EXPECT_EQ(folder.names(), Names{"a"});
}

TEST_F(Output, LeavesNothingIfAbandoned) {
  {
    OutputFile file(folder / "a");
    write_text(file, "new");
  }
  EXPECT_EQ(folder.names(), Names{});
}

TEST_F(Output, KeepsTheOldFileIfTheProcessIsKilled) {
  const fs::path path = folder.put("a", "old");
  const pid_t child = fork();
  if (child == 0) {
    OutputFile file(path);
    write_text(file, "new");
    std::raise(SIGKILL);
  }
  int status = 0;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(WTERMSIG(status), SIGKILL);
  EXPECT_EQ(content_of(path), "old");

  const int nameless = open(folder.path().c_str(), O_TMPFILE | O_WRONLY, 0600);
  if (nameless < 0) GTEST_SKIP() << "this file system has no nameless files";
  close(nameless);
  EXPECT_EQ(folder.names(), Names{"a"});
}

TEST_F(Output, EveryWriterKeepsTheOldFileOnAFullDisk) {
  const Image image{.pixels = noise(uint8, {100, 100})};
  for (const char* name :
       {"a.jpg", "a.png", "a.webp", "a.tif", "a.bmp", "a.pnm", "a.npy", "a.nii", "a.nii.gz"}) {
    const fs::path path = folder.put(name, "old");
    const auto write_to_small_disk = [&] {
      const SmallDisk disk(2000);
      write_image(path, image);
    };
    EXPECT_TRUE(fails_with(ErrorKind::file_system, name, write_to_small_disk));
    EXPECT_EQ(content_of(path), "old");
    EXPECT_EQ(folder.names(), Names{name});
    remove(path);
  }
}

TEST_F(Output, CannotBeCommittedAfterAFailedWrite) {
  OutputFile file(folder / "a");
  EXPECT_TRUE(fails_with(ErrorKind::file_system, "too large", [&] {
    const SmallDisk disk(2);
    write_text(file, "too long");
  }));
  EXPECT_TRUE(fails_with(ErrorKind::file_system, "a write failed", [&] { file.commit(); }));
  EXPECT_EQ(folder.names(), Names{});
}

TEST_F(Output, FollowsLinksAndKeepsPermissions) {
  fs::create_symlink("target", folder / "link");
  replace(folder / "link", "first");
  const auto mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(folder / "target", mode);
  replace(folder / "link", "second");
  EXPECT_TRUE(is_symlink(folder / "link"));
  EXPECT_EQ(content_of(folder / "target"), "second");
  EXPECT_EQ(status(folder / "target").permissions(), mode);
}

TEST_F(Output, WritesIntoAPipe) {
  const fs::path path = folder / "pipe";
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
  replace(path, "text");
  std::string received(4, '\0');
  EXPECT_EQ(::read(reader, received.data(), received.size()), 4);
  close(reader);
  EXPECT_EQ(received, "text");
  EXPECT_TRUE(is_fifo(path));
}

TEST_F(Output, NeedsAFolderAndIsNotOne) {
  EXPECT_TRUE(fails_with(ErrorKind::file_system, "its folder does not exist",
                         [&] { replace(folder / "absent/a", "text"); }));
  EXPECT_TRUE(fails_with(ErrorKind::file_system, "Is a directory",
                         [&] { replace(folder.path(), "text"); }));
}

}  // namespace
}  // namespace twinbit::test
