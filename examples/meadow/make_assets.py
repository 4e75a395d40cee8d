#!/usr/bin/env python3
"""Makes the meadow's tiles, map, sprites, font and music in assets/. It needs Pillow."""

from __future__ import annotations

import math
import random
import struct
from pathlib import Path

from PIL import Image, ImageDraw

ASSETS = Path(__file__).parent / "assets"
TILE = 16
INK = "#2b2238"
SHADOW = "#10301850"

# The characters stand for grass, flowers, a path, water, and water below a bank.
TILE_CHARACTERS = ".*#~^"
GROUND = """
....*.........*.....
..........*.......*.
.*..................
.......*.....^^^^...
............^~~~~^..
....#....*..~~~~~~..
.*..#........~~~~..*
####################
..........#....*....
..*.......#.........
......*...#......*..
..........#..*......
""".split()
OBJECTS = {"house": [(72, 84)], "tree": [(20, 58), (122, 46), (150, 62), (304, 104), (28, 168), (60, 184), (226, 172),
                                         (262, 160), (296, 180)],
           "coin": [(184, 124), (200, 124), (216, 124), (168, 156), (104, 160)]}

# Each glyph is five rows of three texels, with an octal digit for each row.
GLYPHS = dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789! ", """
25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 57755 65555 25552 65644 25563 65655 34216
72222 55557 55552 55775 55255 55222 71247 75557 26227 61247 61216 55711 74616 34757 71222 75757 75716 22202 00000
""".split()))


def write(name: str, content: bytes | str | Image.Image) -> None:
    file = ASSETS / name
    file.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Image.Image):
        content.save(file, optimize=True)
    else:
        file.write_bytes(content.encode() if isinstance(content, str) else content)


def canvas(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width, height))
    return image, ImageDraw.Draw(image)


def make_tiles() -> None:
    choose = random.Random(4).randrange
    image, pen = canvas(TILE * len(TILE_CHARACTERS), TILE)
    grass, path, water = ("#6fb54e", "#5aa044"), ("#d9b878", "#c4a062"), ("#4b9bd6", "#7cc0ea")
    for number, (base, speck) in enumerate([grass, grass, path, water, water]):
        left = number * TILE
        pen.rectangle((left, 0, left + TILE - 1, TILE - 1), base)
        for _ in range(5):
            x, y = left + choose(TILE - 2), choose(TILE - 1)
            pen.line((x, y, x, y + 1) if number < 2 else (x, y, x + 2, y), speck)
    for x, y, petals in ((TILE + 4, 4, "#fff4e0"), (TILE + 11, 9, "#f08fb0")):
        pen.point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], petals)
        pen.point((x, y), "#f7c531")
    pen.rectangle((4 * TILE, 0, 5 * TILE, 2), "#8a6240")
    pen.line((4 * TILE, 3, 5 * TILE, 3), "#3a7fb8")
    write("maps/ground.png", image)
    write("maps/ground.tsx", f"""<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="{TILE}" tileheight="{TILE}" tilecount="5" columns="5">
 <image source="ground.png" width="{image.width}" height="{TILE}"/>
</tileset>
""")


def make_map() -> None:
    size = f'width="{len(GROUND[0])}" height="{len(GROUND)}"'
    rows = ",\n".join(",".join(str(TILE_CHARACTERS.index(tile) + 1) for tile in row) for row in GROUND)
    placed = [(name, x, y) for name, places in OBJECTS.items() for x, y in places]
    objects = "\n".join(f'  <object id="{number}" name="{name}" x="{x}" y="{y}"><point/></object>'
                        for number, (name, x, y) in enumerate(placed, 2))
    write("maps/meadow.tmx", f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" {size} tilewidth="{TILE}" tileheight="{TILE}">
 <tileset firstgid="1" source="ground.tsx"/>
 <layer id="1" name="ground" {size}>
  <data encoding="csv">
{rows}
</data>
 </layer>
 <objectgroup id="2" name="things">
  <object id="1" x="178" y="20" width="120" height="16"><text>EDIT ANY FILE AND SAVE!</text></object>
{objects}
 </objectgroup>
</map>
""")


def make_sprites() -> None:
    image, pen = canvas(40, 48)
    pen.ellipse((9, 40, 31, 46), SHADOW)
    pen.rectangle((17, 30, 22, 43), "#7a5230", INK)
    pen.ellipse((5, 6, 34, 35), "#2f7a45", INK)
    pen.ellipse((8, 8, 28, 26), "#3f9550")
    pen.ellipse((12, 10, 20, 16), "#62b561")
    write("sprites/tree.png", image)

    image, pen = canvas(64, 56)
    pen.rectangle((9, 26, 54, 53), "#f2e2c4", INK)
    pen.rectangle((44, 4, 50, 16), "#8d8a99", INK)
    pen.polygon([(4, 28), (15, 9), (48, 9), (59, 28)], "#c8503c", INK)
    for y in (14, 19, 24):
        pen.line((15 - (y - 11) // 2, y, 48 + (y - 11) // 2, y), "#a63e32")
    pen.rectangle((27, 37, 36, 53), "#7a5230", INK)
    for x in (14, 41):
        pen.rectangle((x, 35, x + 8, 43), "#9fd8f0", INK)
        pen.line((x + 4, 35, x + 4, 43), INK)
    write("sprites/house.png", image)

    image, pen = canvas(16, 16)
    pen.ellipse((4, 4, 11, 13), "#f7c531", INK)
    pen.line((7, 6, 7, 11), "#fff4b0")
    write("sprites/coin.png", image)

    for frame in range(2):
        image, pen = canvas(24, 24)
        pen.ellipse((6, 20, 17, 23), SHADOW)
        pen.rectangle((9, 18, 10, 22 - frame), INK)
        pen.rectangle((13, 18, 14, 21 + frame), INK)
        pen.rectangle((7, 11, 16, 18), "#3d5fc4", INK)
        pen.ellipse((7, 3, 16, 12), "#f5c9a0", INK)
        pen.chord((7, 3, 16, 10), 180, 360, "#c8503c", INK)
        pen.point([(10, 8), (13, 8)], INK)
        write(f"sprites/walker/{frame}.png", image)


def make_font() -> None:
    image, pen = canvas(5 * len(GLYPHS), 7)
    chars = ""
    for number, (letter, rows) in enumerate(GLYPHS.items()):
        dots = [(5 * number + 1 + x, 1 + y) for y, row in enumerate(rows) for x in range(3) if int(row) & 4 >> x]
        for x, y in dots:
            pen.rectangle((x - 1, y - 1, x + 1, y + 1), INK)
        pen.point(dots, "#ffffff")
        chars += (f'  <char id="{ord(letter)}" x="{5 * number}" y="0" width="5" height="7" xoffset="0" yoffset="0" '
                  'xadvance="5" page="0"/>\n')
    write("fonts/tiny_0.png", image)
    write("fonts/tiny.fnt", f"""<?xml version="1.0"?>
<font>
 <info face="tiny" size="7"/>
 <common lineHeight="8" base="6" scaleW="{image.width}" scaleH="7" pages="1"/>
 <pages><page id="0" file="tiny_0.png"/></pages>
 <chars count="{len(GLYPHS)}">
{chars} </chars>
</font>
""")


def make_music() -> None:
    """Writes two notes that play once, and then a tune that the file's smpl chunk marks as its loop."""
    rate, note_length = 11025, 2756
    intro, tune = [-5, -1], [0, 4, 7, 4, 9, 7, 4, 2, 0, 4, 7, 12, 9, 7, 2, -1]
    samples = [round(7000 * min(i / 60, 1) * (1 - i / note_length) ** 2 *
                     math.sin(math.tau * 392 * 2 ** (note / 12) * i / rate))
               for note in intro + tune for i in range(note_length)]

    def chunk(name: bytes, body: bytes) -> bytes:
        return name + struct.pack("<I", len(body)) + body

    loop = struct.pack("<6I", 0, 0, len(intro) * note_length, len(samples) - 1, 0, 0)
    write("music/theme.wav", chunk(b"RIFF", b"".join([
        b"WAVE", chunk(b"fmt ", struct.pack("<2H2I2H", 1, 1, rate, 2 * rate, 2, 16)),
        chunk(b"data", struct.pack(f"<{len(samples)}h", *samples)),
        chunk(b"smpl", struct.pack("<9I", 0, 0, 10 ** 9 // rate, 60, 0, 0, 0, 1, 0) + loop)])))


if __name__ == "__main__":
    make_tiles()
    make_map()
    make_sprites()
    make_font()
    make_music()
