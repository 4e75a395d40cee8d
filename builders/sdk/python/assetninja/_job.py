"""What a builder declares."""

from __future__ import annotations

from ._error import Error, given

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable, Literal


def sub_id_for(label: str) -> int:
    """The 32-bit FNV-1a hash of the label's UTF-8 bytes with the top bit set.

    That leaves the numbers below 2**31 to be chosen by hand. Games store these numbers: the function never changes,
    and is the same in every SDK.
    """
    value = 0x811C9DC5
    for byte in label.encode():
        value = (value ^ byte) * 0x01000193 & 0xFFFFFFFF
    return value | 0x80000000


class Product:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.sub_id: int = fields["sub_id"]
        self.path: str = fields["path"]
        self.type: str = fields.get("type", "")
        self.label: str = fields.get("label", "")
        self.intermediate: bool = fields.get("intermediate", False)


class Job:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.key: str = fields["key"]
        self.parameters: dict[str, Any] = fields.get("parameters", {})
        self.movable: bool = fields.get("movable", False)
        self.own_settings: dict[str, Any] | None = fields.get("own_settings")
        self.products = [Product(product) for product in fields.get("products", [])]
        self.job_dependencies: list[dict[str, Any]] = fields.get("job_dependencies", [])

    def add_product(self, path: str, *, type: str = "", label: str = "", sub_id: int | None = None,
                    intermediate: bool = False) -> Product:
        """Without `sub_id` the product has that of its label, or else 0. An intermediate becomes a source at `path`."""
        if sub_id is None:
            sub_id = sub_id_for(label) if label else 0
        product = Product({"sub_id": sub_id, "path": path, "type": type, "label": label, "intermediate": intermediate})
        self.products.append(product)
        return product

    def depend_on(self, source: str, *, sub_ids: Iterable[int] = (), job_key: str = "", product_type: str = "",
                  label: str = "", type: Literal["order", "fingerprint", "order_only", "order_once"] = "order",
                  optional: bool = False, closure: bool = False) -> None:
        """Chooses among the products of a source path or a glob. An argument left empty does not narrow the choice."""
        self.job_dependencies.append(given(source=source, sub_ids=list(sub_ids), job_key=job_key, label=label,
                                           product_type=product_type, type=type, optional=optional, closure=closure))


def encode_job(job: Job) -> dict[str, object]:
    products = [given(**vars(product)) | {"sub_id": product.sub_id} for product in job.products]
    return {"key": job.key, "products": products, "job_dependencies": job.job_dependencies,
            **given(parameters=job.parameters, movable=job.movable),
            **({} if job.own_settings is None else {"own_settings": job.own_settings})}


def check_sub_ids(jobs: list[Job]) -> None:
    """Raises if two products have the same SubId. Two different labels can hash to the same one."""
    owners: dict[int, Product] = {}
    for product in (product for job in jobs for product in job.products):
        owner = owners.setdefault(product.sub_id, product)
        if owner is product:
            continue
        by_chance = owner.label and product.label and owner.label != product.label
        cure = (f"it stands for both '{owner.label}' and '{product.label}': change one of these labels" if by_chance
                else "give each a label or a SubId of its own")
        raise Error(f"the products '{owner.path}' and '{product.path}' both have SubId {product.sub_id}"
                    f"\n  note: {cure}")
