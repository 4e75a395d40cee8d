from __future__ import annotations

import os
import zipfile

from packs import stored_offsets
from support import ArtTest, run


class LargePackTest(ArtTest):
    def test_a_member_and_an_offset_past_4_gib(self) -> None:
        size = 2 ** 32 + 5
        self.write({"a.bin": "start"})
        os.truncate(self.assets / "a.bin", size)
        self.build({"a.pack": {"assets": ["*.bin"], "compress": ["c.bin"]}, "b.bin": "after", "c.bin": "last"})
        pack = self.output / "a.pack.zip"
        run("unzip", "-t", pack, "-x", "a.bin")  # it is slow, so zipfile checks that one
        with zipfile.ZipFile(pack) as archive:
            self.assertIsNone(archive.testzip())
            self.assertEqual((archive.getinfo("a.bin").file_size, archive.read("b.bin")), (size, b"after"))
        self.assertEqual([offset % 4096 for offset in stored_offsets(pack)], [0, 0, 0])
