"""The installed JSON Schemas must take and refuse what the real builders do."""

import copy
import functools
import json
import re
import subprocess
import wave
from pathlib import Path

import jsonschema

from support import PREFIX, ArtTest

REPOSITORY = Path(__file__).parents[2]
FOLDER = PREFIX / "share/assetninja/schemas"
SCHEMAS = {file.as_uri(): json.loads(file.read_text()) for file in FOLDER.iterdir()}
VALUES = [None, True, -1, 0, 0.5, 1, 2, "", "x", "/x", [], ["x"], [0.5], [1, 2], {}, {"x": 1}]


@functools.cache
def validator(name):
    uri = (FOLDER / f"{name}.schema.json").as_uri()
    return jsonschema.Draft7Validator(SCHEMAS[uri], resolver=jsonschema.RefResolver(uri, SCHEMAS[uri], store=SCHEMAS))


def parse(text):
    return json.loads(re.sub(r'("(?:[^"\\]|\\.)*")|//.*', r"\1", text))


def leaves(value):
    if isinstance(value, (dict, list)):
        return [leaf for item in (value.values() if isinstance(value, dict) else value) for leaf in leaves(item)]
    return [value]


def mutants(value):
    """`value` with one part replaced, one key dropped or one key misspelt."""
    yield from VALUES
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []:
        for mutant in mutants(value[key]):
            changed = copy.copy(value)
            changed[key] = mutant
            yield changed
        if isinstance(value, dict):
            rest = {other: item for other, item in value.items() if other != key}
            yield from (rest, {**rest, key + "x": value[key]})


class Schemas(ArtTest):
    def test_they_are_schemas(self):
        self.assertEqual(len(SCHEMAS), 8)
        for schema in SCHEMAS.values():
            jsonschema.Draft7Validator.check_schema(schema)

    def errors_of(self, builder, source, all_settings):
        request = {"request": "create_jobs", "source": source, "file": str(self.assets / source), "source_dirs": []}
        lines = "".join(json.dumps({**request, "settings": settings}) + "\n" for settings in all_settings)
        replies = subprocess.run([PREFIX / "bin" / f"assetninja-builder-{builder}"], input=lines, text=True,
                                 stdout=subprocess.PIPE, check=True).stdout.splitlines()
        self.assertEqual(len(replies), len(all_settings))
        return ["".join(item["message"] for item in json.loads(reply)["diagnostics"]) for reply in replies]

    def test_the_settings_of_stock_builders(self):
        sources = {"audio": "a.wav", "copy": "a.txt", "material": "a.material", "model": "a.gltf", "pack": "a.pack",
                   "shader": "a.frag", "texture": "a.png", "atlas": "a.sprites"}
        self.write({"a.material": {"type": "a.materialtype"}, "a.gltf": {"asset": {"version": "2.0"}}, "a.txt": "a",
                    "a.pack": {"assets": []}, "a.sprites": {"sprites": []}, "a.frag": "#version 450\nvoid main() {}\n"})
        with wave.open(str(self.assets / "a.wav"), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(16))
        schema = validator("builders")
        self.assertEqual(set(schema.schema["properties"]), set(sources))
        definitions = schema.schema["definitions"]
        numbers = {leaf + step for leaf in leaves(definitions) if type(leaf) in (int, float) for step in (-1, 0, 1)}
        words = {leaf for leaf in leaves(definitions) if isinstance(leaf, str) and " " not in leaf}

        for builder, source in sources.items():
            keys = sorted(definitions.get(builder, {}).get("properties", {}))
            [refusal] = self.errors_of(builder, source, [{"unheard_of": 1}])
            listed = keys[:12]  # The message lists no more.
            self.assertEqual(sorted(re.findall(r"'(\w+)'", refusal)), sorted([*listed, "unheard_of"]))

            manual = re.findall(r'`"?([\w.]+)"?`', (REPOSITORY / f"docs/builders/{builder}.md").read_text())
            values = [*VALUES, *numbers, *words, *manual, ["normal", "data"], [0.5, 0.5], {"1x": 1}, {"main": {}}]
            cases = [{}, *({key: value} for key in keys for value in values)]
            if builder == "shader":
                cases += [{"variants": {"a-1": {key: value}}} for key in keys for value in VALUES]
                cases += [{"defines": {"A": value}} for value in [*VALUES, "a\nb", "a\\"]]
            errors = self.errors_of(builder, source, cases)
            self.assertEqual([(case, error) for case, error in zip(cases, errors)
                              if schema.is_valid({builder: case}) == bool(error)], [])

    def test_good_and_bad_files(self):
        rule = {"builder": ["copy"], "settings": {"own": {}}, "platforms": {"desktop": {"own": {}}}}
        properties = {"tint": {"type": "ivec2", "default": [1, 2]}, "albedo": {"type": "texture", "default": "a.txt"},
                      "shine": {"type": "float", "default": 1}, "on": {"type": "bool", "default": True}}
        material_type = {"version": 1, "block": "Material", "properties": properties,
                         "shaders": ["a.frag", {"source": "a.frag", "variant": ""}]}
        samples = {
            "settings": ("assetninja.json", {"rules": [{"match": ["*.txt"], **rule}]}),
            "asset": ("a.txt.asset.json", {"id": "hero", **rule}),
            "materialtype": ("b.materialtype", material_type),
            "material": ("b.material", {"version": 1, "type": "a.materialtype", "parent": "a.material",
                                        "values": {"tint": [1, 2], "albedo": None}}),
            "pack": ("b.pack", {"assets": ["a.txt"], "without": ["a.pack"], "compress": ["*"], "alignment": 16,
                                "name": "b.pak"}),
            "sprites": ("b.sprites", {"sprites": ["*.png"], "trim": True, "padding": 2, "extrude": 1, "page_size": 64}),
            "texture": ("b.texture", {"channels": {"r": "a.tga", "g": 0.5,
                                                   "b": {"image": "a.tga", "channel": "g", "invert": True}}})}
        files = {"a.tga": bytes([0, 0, 3, *[0] * 9, 1, 0, 1, 0, 8, 0, 9]),
                 "a.txt": "a", "a.materialtype": material_type, "a.material": {"type": "a.materialtype"},
                 "a.pack": {"assets": []},
                 "a.frag": "#version 450\nlayout(binding = 0) uniform Material { ivec2 tint; float shine; bool on; };\n"
                           "layout(binding = 1) uniform sampler2D albedo;\nvoid main() {}\n"}
        cases = {}
        for kind, (name, sample) in samples.items():
            for document in [{"$schema": "a.json", **sample}, *mutants(sample)]:
                path = f"case{len(cases)}/{name}"
                cases[path] = (validator(kind).is_valid(document), document)
                files[path] = json.dumps(document)
        printed = self.build(files, preamble="add_asset_builder(own COMMAND true)", succeeds=False)
        errors = dict(re.findall(r"/(case\d+/[^:]+):.*error: (.*)", printed))

        # What only the project, or another file, can tell.
        elsewhere = re.compile("there is no (builder|source)|no property|no member|no shader of|has no product|"
                               "cannot find the (image|texture)|names no image|"
                               "'(values.)?(tint|albedo).*' (must be|is a)")
        self.assertEqual([(document, errors.get(path)) for path, (is_valid, document) in cases.items()
                          if is_valid == (path in errors) and not (is_valid and elsewhere.search(errors[path]))], [])
        self.assertGreater(len(errors), 500)
        self.assertGreater(len(cases) - len(errors), 100)

    def test_the_manual_and_the_examples(self):
        by_key = {"rules": "settings", "settings": "asset", "shaders": "materialtype", "values": "material",
                  "assets": "pack", "cube": "texture", "array": "texture", "channels": "texture",
                  "sprites": "sprites"}
        documents = []
        for page in [REPOSITORY / "README.md", *(REPOSITORY / "docs").rglob("*.md")]:
            for block in re.findall(r"```jsonc?\n(\{.*?)```", page.read_text(), re.DOTALL):
                is_gltf = '"sampler"' in block
                if not is_gltf and (key := next((key for key in by_key if re.match(rf'\{{[^{{\[]*"{key}":', block)),
                                                None)):
                    documents.append((by_key[key], page, block))
        for kind, pattern in {"settings": "assetninja.json", "asset": "*.asset.json", "material": "*.material",
                              "materialtype": "*.materialtype", "pack": "*.pack", "sprites": "*.sprites"}.items():
            documents += [(kind, file, file.read_text()) for file in (REPOSITORY / "examples").rglob(pattern)]
        self.assertEqual({kind for kind, _, _ in documents}, set(by_key.values()))
        for kind, file, text in documents:
            with self.subTest(file):
                validator(kind).validate(parse(text))
