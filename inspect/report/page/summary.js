function showHeader(target) {
  document.title = `${target.name}: AssetNinja report`;
  document.getElementById("title").textContent = target.name;
  document.getElementById("subtitle").textContent = target.start === 0 ? "has not been built yet" :
    `built ${new Date(target.start).toLocaleString()}, in ${formatTime(target.duration)} ` +
    `with ${formatCount(target.workers, "worker")}`;
}

function showTotals(target) {
  const [built, restored, pruned, failed, waiting] =
    ["built", "restored", "pruned", "failed", "waiting"].map((ending) => jobsThat(target, ending));
  const errors = target.diagnostics.filter((diagnostic) => diagnostic.severity === "error");
  const products = shippedProducts(target);
  const hitRate = restored.length / (restored.length + built.length) || 0;
  const total = (title, figure, remark, className = "") =>
    element("div", {className: `total ${className}`}, title, element("b", {}, figure), faint(remark));
  document.getElementById("totals").replaceChildren(
    total("Built", formatCount(built.length), `${formatTime(sum(built, (job) => job.duration))} of work`, "built"),
    total("Restored", formatCount(restored.length), `${Math.round(100 * hitRate)}% cache hits`, "restored"),
    total("Pruned", formatCount(pruned.length),
      `${formatTime(sum(pruned, (job) => job.usualDuration))} saved`, "pruned"),
    total("Errors", formatCount(errors.length),
      `${formatCount(failed.length, "job")} failed, ${formatCount(waiting.length)} waiting`,
      errors.length > 0 ? "failed" : ""),
    total("Shipped", formatSize(sum(products, (product) => product.size)),
      `in ${formatCount(products.length, "product")}`));
}

function showErrors(target) {
  const render = ({severity, file, line, message}) => element("pre", {className: `diagnostic ${severity}`},
    element("b", {}, `${file || "assetninja"}${line > 0 ? `:${line}` : ""}: ${severity}: `), message);
  const list = element("div");
  const errorsFirst = largestFirst(target.diagnostics, (diagnostic) => diagnostic.severity === "error");
  fillSection("errors", "Errors and warnings", formatCount(errorsFirst.length),
    list, paged(list, errorsFirst, render, 5));
  document.getElementById("errors").hidden = errorsFirst.length === 0;
}

