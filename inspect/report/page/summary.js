function showHeader(target) {
  document.title = `${target.name}: AssetNinja report`;
  document.getElementById("title").textContent = target.name;
  document.getElementById("subtitle").textContent = target.start === 0 ? "has not been built yet" :
    `last built ${new Date(target.start).toLocaleString()}, in ${formatTime(target.duration)} ` +
    `with ${formatCount(target.workers, "worker")}`;

  const choice = document.getElementById("target");
  const titleOf = ({name, failed}) => failed > 0 ? `${name} (${formatCount(failed)} failed)` : name;
  if (choice.length === 0) {
    choice.append(...targets.map((any) => element("option", {value: any.name}, titleOf(any))));
  }
  choice.value = target.name;
  choice.hidden = targets.length === 1;
  choice.onchange = () => goTo({target: choice.value}, "target", choice);

  const notice = (className, ...children) => element("p", {className: `notice ${className}`}, ...children);
  const failing = targets.filter((any) => any.failed > 0 && any.name !== target.name);
  document.getElementById("notices").replaceChildren(
    ...failing.map((any) => notice("failed", "Another target fails: ", link(titleOf(any), {target: any.name}, "errors"))),
    ...target.outdated === 0 ? [] :
      [notice("waiting", `Not up to date: the next build may run ${formatCount(target.outdated, "job")}.`)]);
}

function showTotals(target) {
  const [built, restored, pruned, waiting] =
    ["built", "restored", "pruned", "waiting"].map((ending) => jobsThat(target, ending));
  const products = shippedProducts(target);
  const hitRate = restored.length / (restored.length + built.length) || 0;
  const total = (title, figure, remark, className = "") =>
    element("div", {className: `total ${className}`}, title, element("b", {}, figure), faint(remark));
  document.getElementById("totals").replaceChildren(
    total("Built", formatCount(built.length), `${formatTime(sum(built, (job) => job.duration))} of work`, "built"),
    total("Restored", formatCount(restored.length), `${Math.round(100 * hitRate)}% cache hits`, "restored"),
    total("Pruned", formatCount(pruned.length),
      `${formatTime(sum(pruned, (job) => job.usualDuration))} saved`, "pruned"),
    total("Failed", formatCount(target.failed), `${formatCount(waiting.length)} waiting`,
      target.failed > 0 ? "failed" : ""),
    total("Shipped", formatSize(sum(products, (product) => product.size)),
      `in ${formatCount(products.length, "product")}` +
      (target.removed > 0 ? `, ${formatCount(target.removed)} removed` : "")));
}

function describeProblem({severity, file, line, message}) {
  return element("div", {className: `diagnostic ${severity}`}, element("pre", {},
    element("b", {}, breakable(`${file || "assetninja"}${line > 0 ? `:${line}` : ""}: ${severity}: `)), message));
}

function showErrors(target) {
  const withLinks = (problem) => {
    const box = describeProblem(problem);
    box.append(pagedList(problem.assets, (asset) => element("div", {}, assetLink(target, asset)), 3));
    return box;
  };
  const errorsFirst = largestFirst(target.problems, (problem) => problem.severity === "error");
  const errors = sum(errorsFirst, (problem) => Number(problem.severity === "error"));
  fillSection("errors", "Errors and warnings",
    `${formatCount(errors, "error")}, ${formatCount(errorsFirst.length - errors, "warning")}`,
    pagedList(errorsFirst, withLinks));
  document.getElementById("errors").hidden = errorsFirst.length === 0;
}

