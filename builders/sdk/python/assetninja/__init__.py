"""The Python builder SDK. A builder is a script that ends by calling `serve`.

Every build that runs the builder waits for this import. So the package has neither dataclasses nor pathlib, and
imports `typing` for type checkers only.
"""

from ._error import Error
from ._job import Job, Product, sub_id_for
from ._request import CreateJobs, Input, ProcessJob, Request, beside
from ._serve import serve

__all__ = ["CreateJobs", "Error", "Input", "Job", "ProcessJob", "Product", "Request", "beside", "serve", "sub_id_for"]
