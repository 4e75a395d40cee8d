import assetninja


def create_jobs(request: assetninja.CreateJobs) -> None:
    job = request.add_job()
    job.add_product(request.source + ".txt", type="sign")
    job.depend_on("text/frame.txt", sub_ids=[0])


def process_job(request: assetninja.ProcessJob) -> None:
    frame = request.inputs[0].read().decode()
    request.write(0, frame + request.read_text(request.source) + frame)


assetninja.serve(patterns=["*.sign"], create_jobs=create_jobs, process_job=process_job)
