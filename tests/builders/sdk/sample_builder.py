"""Does what its source is called, as sample_builder.cpp does."""

import os
import shutil

import assetninja


def declare_everything(request: assetninja.CreateJobs) -> None:
    job = request.add_job("all", {"n": 4})
    job.add_product("a", type="text")
    job.add_product("b", label="Würfel")
    job.add_product("c", label="c", sub_id=7, intermediate=True)
    job.depend_on("plain")
    job.depend_on("*.x", sub_ids=[1, 2], job_key="k", product_type="t", label="l*", type="fingerprint", optional=True,
                  closure=True)
    request.hint("a.png", {"texture": {"usage": ["color"]}})
    request.hint("a.bin", consumed=True)
    request.warn("careful", "other.txt", 3)


def create_jobs(request: assetninja.CreateJobs) -> None:
    argument = request.settings.get("of", "")
    if request.source == "everything":
        declare_everything(request)
    elif request.source == "labels":
        for label in argument:
            request.add_job(label).add_product(label + ".out", label=label)
    elif request.source == "text":
        request.warn(request.read_text(argument))
    elif request.source == "json":
        request.warn(request.read_json(argument)["text"])
    elif request.source == "glob":
        for match in request.glob(argument):
            request.warn(match)
    elif request.source == "noise":
        print("from the language", end="")
        os.write(1, b"from C")
        request.warn(str(os.system("echo from a child; cat")))
    elif request.source == "throw":
        request.find("cure.txt")
        raise IndexError("no such thing")


def process_job(request: assetninja.ProcessJob) -> None:
    given = request.input("plain", 5)
    request.write(0, given.read() + b" %d" % request.job.parameters["n"])
    request.write("Würfel", f"{given.label} {given.hash} {given.dependencies[0][0]}")
    scratch = os.path.join(request.make_temp_dir(), "scratch")
    with open(scratch, "wb") as file:
        file.write(request.read("late.txt"))
    shutil.copyfile(scratch, request.output(request.job.products[2].sub_id))
    request.add_product_dependency("*.png")
    request.add_product_dependency("b.png", 0, from_sub_id=0)


assetninja.serve(patterns=["*.a", "!b.a"], create_jobs=create_jobs, process_job=process_job, version="3",
                 files=["table.csv"], platform_independent=True)
