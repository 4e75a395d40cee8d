"""Turns a level's map into a list of props, with product dependencies on their materials."""

import json

import assetninja


def create_jobs(request: assetninja.CreateJobs) -> None:
    request.add_job().add_product(request.source + ".json", type="level")


def process_job(request: assetninja.ProcessJob) -> None:
    level = request.read_json(request.source)
    props = []
    for y, row in enumerate(level["map"]):
        for x, symbol in enumerate(row):
            if symbol in level["legend"]:
                props.append({"x": x, "y": y, "material": level["legend"][symbol]})
            elif symbol != ".":
                raise assetninja.Error(f"'{symbol}' in row {y + 1} of the map is not in the legend")
    request.write(0, json.dumps(props))
    for material in sorted({prop["material"] for prop in props}):
        request.add_product_dependency(material, 0)


assetninja.serve(patterns=["*.level"], create_jobs=create_jobs, process_job=process_job, platform_independent=True)
