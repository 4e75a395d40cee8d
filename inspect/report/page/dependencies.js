function assetTitle(target, asset) {
  return target.platforms > 1 && asset.platform ? `${asset.name} (${asset.platform})` : asset.name;
}

function placeOf(asset) {
  return {asset: asset.name, platform: asset.platform};
}

function assetLink(target, asset, text = assetTitle(target, asset)) {
  return asset.isGone ? breakable(text) : link(text, placeOf(asset), "asset");
}

function showAsset(target, asset) {
  const panel = document.getElementById("asset");
  if (!asset) {
    panel.replaceChildren();
    return;
  }
  const describeSubId = ({to, subId}) => {
    const product = to.products.find((any) => any.subId === subId);
    const name = product && (product.label || product.type);
    return name ? `${subId} (${name})` : String(subId ?? "");
  };
  const list = (title, dependencies, end, subIdTitle) => [
    element("h3", {}, `${title} `, faint(formatCount(new Set(dependencies.map((any) => any[end])).size))),
    table(dependencies, [
      ["Asset", (dependency) => assetLink(target, dependency[end])],
      [subIdTitle, describeSubId, "medium"],
      ["Kind", (dependency) => dependency.kind, "medium"],
    ]),
  ];
  const describeJob = (job) => element("div", {}, outcome(job.ending), faint(describeTiming(job)),
    faint(job.why && job.ending !== "failed" ? `, because ${job.why}` : ""));
  const hinted = asset.dependents.filter((dependency) => dependency.kind === "hint");
  panel.replaceChildren(
    element("h3", {id: "asset-name"}, breakable(assetTitle(target, asset))),
    pagedList(target.jobs.filter((job) => job.asset === asset), describeJob),
    pagedList(target.problems.filter((problem) => problem.assets.includes(asset)), describeProblem),
    element("h3", {}, "Makes"),
    table(asset.products, [
      ["Product", (product) => breakable(product.path + (product.state === "current" ? "" : ` (${product.state})`))],
      ["SubId", (product) => String(product.subId), "short"],
      ["Type", (product) => product.type, "narrow"],
      ["Builder", (product) => product.builder, "short"],
      ["Size", (product) => product.state === "not built" ? "" : formatSize(product.size), "number"],
    ]),
    ...list("Depends on", asset.dependencies.filter((dependency) => dependency.to !== asset), "to", "Its SubId"),
    ...list("Is needed by", needsOf(asset), "from", "For SubId"),
    ...hinted.length > 0 ? list("Gives hints to", hinted, "from", "") : []);
}

/** Lists the assets that have all the words of `query`, and returns them. */
function showSearch(target, query) {
  const assets = target.mostNeeded ??= largestFirst(target.assets, (asset) => asset.neededBy);
  const words = query.toLowerCase().split(" ").filter(Boolean);
  const textOf = (asset) => asset.text ??= [asset.name, ...asset.products.map((p) => p.path)].join("\n").toLowerCase();
  const found = assets.filter((asset) => words.every((word) => textOf(asset).includes(word)));
  const sources = sum(found, (asset) => Number(asset.isSource));
  const others = found.length > sources ? `, ${formatCount(found.length - sources, "other name")}` : "";
  document.getElementById("search").value = query;
  document.getElementById("results").replaceChildren(table(found, [
    [formatCount(sources, "source") + others, (asset) => assetLink(target, asset)],
    ["Needed by", (asset) => formatCount(asset.neededBy), "number"],
  ], 12));
  return found;
}

function showDependencies() {
  const input = element("input", {
    id: "search",
    type: "search",
    placeholder: "Search sources and products",
    ariaLabel: "Search sources and products",
    oninput: () => adjustPlace({search: input.value, asset: "", platform: ""}),
  });
  const panel = element("div", {id: "asset", role: "region", tabIndex: -1});
  panel.setAttribute("aria-labelledby", "asset-name");
  fillSection("dependencies", "Dependencies", "",
    element("div", {className: "browser"}, element("div", {}, input, element("div", {id: "results"})), panel));
}

