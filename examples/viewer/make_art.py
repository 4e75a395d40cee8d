#!/usr/bin/env python3
"""Makes the model and the textures in assets/: a vase and three cups on a tray, and a sky.

It needs NumPy and Pillow.
"""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

Array = NDArray[Any]
Profile = list[tuple[float, float]]  # radius and height, from the bottom and up the outside
ASSETS = Path(__file__).parent / "assets"
TAU = 2 * np.pi

TRAY_RADIUS = 1.5
VASE: Profile = [(.27, .05), (.32, .2), (.46, .5), (.52, .8), (.43, 1.02), (.19, 1.15), (.14, 1.27), (.23, 1.43)]
CUP: Profile = [(.1, .03), (.2, .07), (.26, .18), (.28, .3)]
VASE_PLACE = (-.35, -.3)
CUP_PLACES = [(.82, -.28), (.55, .55), (-.3, .88)]
SUN = np.array([-.62, .75, .25])  # as in shaders/lighting.glsl


def smooth(profile: Profile) -> Array:
    """Cuts the corners, twice."""
    points = np.array(profile)
    for _ in range(2):
        cuts = np.stack([.75 * points[:-1] + .25 * points[1:], .25 * points[:-1] + .75 * points[1:]], 1).reshape(-1, 2)
        points = np.vstack([points[:1], cuts[1:-1], points[-1:]])
    return points


def ring(radius: float, height: float, thickness: float) -> Array:
    angles = np.linspace(-TAU / 4, TAU * 3 / 4, 7)
    return np.stack([radius + thickness * np.cos(angles), height + thickness * np.sin(angles)], 1)


class Model:
    def __init__(self) -> None:
        self.data = b""
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}

    def add(self, rows: Array) -> int:
        is_index = rows.ndim == 1
        rows = rows.astype("<u2" if is_index else "<f4")
        number = len(self.json["accessors"])
        self.json["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": rows.nbytes})
        self.json["accessors"].append({
            "bufferView": number, "count": len(rows), "componentType": 5123 if is_index else 5126,
            "type": "SCALAR" if is_index else f"VEC{rows.shape[1]}"})
        self.data += rows.tobytes()
        return number

    def turn(self, profile: Array, material: int, sides: int, repeats: float = 0) -> dict[str, Any]:
        """Spins a profile around y. The texture repeats around it, or with no repeats is laid on from above."""
        around, along = np.meshgrid(np.linspace(0, 1, sides + 1), np.arange(len(profile)))
        outward = np.stack([np.sin(TAU * around), np.cos(TAU * around)], -1)

        def spin(pairs: Array) -> Array:
            flat = pairs[along, :1] * outward
            points: Array = np.stack([flat[..., 0], pairs[along, 1], flat[..., 1]], -1)
            return points.reshape(-1, 3)

        normals = np.gradient(profile, axis=0)[:, ::-1] * [1, -1]
        positions = spin(profile)
        lengths = np.cumsum(np.linalg.norm(np.diff(profile, axis=0, prepend=profile[:1]), axis=1))
        uv = np.stack([around * repeats, 1 - lengths[along] / lengths[-1]], -1).reshape(-1, 2)
        corners = np.arange(len(positions)).reshape(along.shape)[:-1, :-1].reshape(-1, 1)
        attributes = {"POSITION": self.add(positions),
                      "NORMAL": self.add(spin(normals / np.linalg.norm(normals, axis=1, keepdims=True))),
                      "TEXCOORD_0": self.add(uv if repeats else positions[:, ::2] / TRAY_RADIUS / 2 + .5)}
        self.json["accessors"][attributes["POSITION"]] |= {
            "min": positions.astype("f4").min(0).tolist(), "max": positions.astype("f4").max(0).tolist()}
        indices = self.add((corners + [0, 1, sides + 2, 0, sides + 2, sides + 1]).ravel())
        return {"attributes": attributes, "indices": indices, "material": material}


def write_model() -> None:
    porcelain, glaze, gold, wood = range(4)
    model = Model()

    def vessel(name: str, profile: Profile, inside: Profile, sides: int, repeats: int) -> dict[str, Any]:
        return {"name": name, "primitives": [
            model.turn(smooth(profile), porcelain, sides, repeats), model.turn(smooth(inside), glaze, sides),
            model.turn(ring(*profile[-1], .018), gold, sides), model.turn(ring(profile[0][0], .025, .028), gold, 24)]}

    meshes = [
        vessel("vase", VASE, [(.22, 1.43), (.1, 1.27), (0, 1.2)], 40, 3),
        vessel("cup", CUP, [(.27, .3), (.25, .18), (.18, .08), (0, .07)], 28, 3),
        {"name": "tray", "primitives": [
            model.turn(np.array([(1.42, -.12), (1.49, -.07), (TRAY_RADIUS, .03)]), wood, 64),
            model.turn(np.array([(1.48, .03), (1.45, .004), (1.42, 0), (0, 0)]), wood, 64),
            model.turn(ring(1.49, .035, .02), gold, 64)]}]
    nodes = [{"name": "tray", "mesh": 2, "children": [1, 2, 3, 4]},
             {"name": "vase", "mesh": 0, "translation": [VASE_PLACE[0], 0, VASE_PLACE[1]]},
             *({"name": f"cup {i + 1}", "mesh": 1, "translation": [x, 0, z]} for i, (x, z) in enumerate(CUP_PLACES))]
    document: dict[str, Any] = {
        "scenes": [{"nodes": [0]}], "nodes": nodes,
        "materials": [{"name": name} for name in ("porcelain", "glaze", "gold", "wood")], "meshes": meshes,
        "buffers": [{"uri": "tea_set.bin", "byteLength": len(model.data)}], **model.json}
    lines = [f' "{key}": ' + ("[\n  " + ",\n  ".join(map(json.dumps, value)) + "]" if key != "asset" else
                              json.dumps(value)) for key, value in document.items()]
    (ASSETS / "tea_set.gltf").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    (ASSETS / "tea_set.bin").write_bytes(model.data)


def write_porcelain() -> None:
    """Cobalt on white: petals, waves and a flower. It is drawn large and scaled down."""
    size, white, blue, pale = 2048, (238, 240, 238), (22, 48, 140), (130, 160, 215)
    image = Image.new("RGB", (size, size), white)
    draw = ImageDraw.Draw(image)

    def box(x: float, y: float, width: float, height: float) -> tuple[float, float, float, float]:
        return (x - width) * size, (y - height) * size, (x + width) * size, (y + height) * size

    def flower(x: float, y: float, radius: float, petals: int, color: tuple[int, int, int]) -> None:
        angles = np.linspace(0, TAU, 720)
        reach = radius * (.45 + .55 * np.abs(np.cos(angles * petals / 2)) ** .6) * size
        draw.polygon(list(zip(x * size + 1.5 * reach * np.sin(angles), y * size + reach * np.cos(angles))), color)

    for row in range(9):
        for x in (np.arange(7) + row % 2 / 2) / 6:
            for step, color in enumerate((blue, white, pale, white, blue, white)):
                draw.ellipse(box(x, .8 + row * .032, 1 / 12 * (1 - step / 6.5), .06 * (1 - step / 6.5)), color)
    for x in np.arange(7) / 6:
        for step, color in enumerate((blue, white, pale, blue)):
            draw.ellipse(box(x, .24, 1 / 12 * (1 - step / 4.5), .11 * (1 - step / 6)), color)
    draw.rectangle(box(.5, .1, 1, .14), blue)
    for y in (.07, .21):
        draw.rectangle(box(.5, y, 1, .005), white)
    for x in (0, .5, 1):
        for radius, petals, color in ((.135, 8, blue), (.118, 8, pale), (.088, 8, white), (.074, 8, blue),
                                      (.036, 16, white), (.018, 0, blue)):
            flower(x, .545, radius, petals, color)
        for y in (.42, .67):
            flower(x + .25, y, .04, 6, blue)
            flower(x + .25, y, .012, 0, white)
    image.resize((512, 512), Image.LANCZOS).quantize(32).save(ASSETS / "textures/porcelain.png", optimize=True)


def write_wood() -> None:
    y, x = np.mgrid[0:256, 0:256] / 256
    across = y + .012 * np.sin(7 * x + 9 * y) + .02 * np.sin(3 * x - 5 * y)
    grain = np.interp(across, np.linspace(-.1, 1.1, 110), np.random.default_rng(1).random(110))[..., None]
    colors = np.array([84, 48, 24]) + np.round(grain * 15) / 15 * np.array([44, 32, 18])
    Image.fromarray(colors.astype("u1")).quantize(16).save(ASSETS / "textures/walnut.png", optimize=True)


def write_shadows() -> None:
    """How much of the light reaches the tray: from a wide sun, and from the sky."""
    z, x = (np.mgrid[0:256, 0:256] + .5) / 128 * TRAY_RADIUS - TRAY_RADIUS
    vessels = [(smooth(VASE), VASE_PLACE)] + [(smooth(CUP), place) for place in CUP_PLACES]
    random = np.random.default_rng(1)
    sky = random.normal(size=(40, 3))
    sky[:, 1] = np.abs(sky[:, 1]) + .4
    light = np.zeros_like(x)
    for ray in np.vstack([SUN + random.normal(0, .06, (50, 3)), sky]):
        clear = np.ones_like(x, bool)
        for profile, (left, front) in vessels:
            for radius, height in profile:
                step = ray * height / ray[1]
                clear &= np.hypot(x + step[0] - left, z + step[2] - front) > radius
        light += clear / 90
    image = Image.fromarray((light * 255).astype("u1")).filter(ImageFilter.GaussianBlur(1.5))
    image.save(ASSETS / "textures/tray_occlusion.png", optimize=True)


def write_sky() -> None:
    """A panorama of clouds and a sun over still water, as a Radiance file with run lengths."""
    height, width = 256, 512
    down, around = (np.mgrid[0:height, 0:width] + .5) / height * TAU / 2
    ray = np.dstack([-np.cos(around) * np.sin(down), np.cos(down), -np.sin(around) * np.sin(down)])
    up = np.abs(ray[..., 1:2])
    random = np.random.default_rng(3)
    ground = ray[..., ::2] / (up + .25)
    waves = sum(np.sin(ground @ random.normal(0, pitch, 2) + random.uniform(0, TAU)) / pitch
                for pitch in np.geomspace(2, 14, 24))
    clouds = np.clip(np.array(waves)[..., None] * .7, 0, 2) ** 2
    light = np.array([.07, .17, .42]) + np.exp(-7 * up) * [1.5, .7, .2] + clouds / (1 + clouds) * [.9, .6, .4]
    light += np.exp(400 * (ray @ SUN / np.linalg.norm(SUN) - 1))[..., None] * [40, 34, 26]
    light *= np.where(ray[..., 1:2] < 0, .2 + .8 * (1 - up) ** 3, 1)

    exponents = np.frexp(light.max(2, keepdims=True))[1]
    rows = np.dstack([np.ldexp(light, 8 - exponents), exponents + 128]).astype("u1").transpose(0, 2, 1)
    pieces = re.compile(rb"((.)\2{2,126})|(?:(?!(.)\3\3).){1,128}", re.DOTALL)
    file = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n" % (height, width)
    for row in rows:
        file += b"\2\2" + width.to_bytes(2, "big") + b"".join(
            bytes([128 + len(piece[0])]) + piece[2] if piece[1] else bytes([len(piece[0])]) + piece[0]
            for channel in row for piece in pieces.finditer(channel.tobytes()))
    (ASSETS / "textures/sky.hdr").write_bytes(file)


if __name__ == "__main__":
    write_model()
    write_porcelain()
    write_wood()
    write_shadows()
    write_sky()
    Image.new("L", (1, 1), 255).save(ASSETS / "textures/white.png")
