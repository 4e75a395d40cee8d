function assetTitle(target, asset) {
  return target.platforms.length > 1 && asset.platform ? `${asset.name} (${asset.platform})` : asset.name;
}

function assetLink(target, asset) {
  return asset.isGone ? asset.name : link(assetTitle(target, asset), () => goToAsset(target, asset));
}

function goToAsset(target, asset) {
  showAsset(target, asset);
  document.getElementById("asset").scrollIntoView({block: "nearest"});
}

function showAsset(target, asset) {
  const describeSubId = ({to, subId}) => {
    const product = to.products.find((any) => any.subId === subId);
    const name = product && (product.label || product.type);
    return name ? `${subId} (${name})` : String(subId ?? "");
  };
  const list = (title, dependencies, end, subIdTitle) => [
    element("h3", {}, `${title} `, faint(formatCount(dependencies.length))),
    table(dependencies, [
      ["Asset", (dependency) => assetLink(target, dependency[end])],
      [subIdTitle, describeSubId],
      ["Kind", (dependency) => dependency.kind, "narrow"],
    ]),
  ];
  const jobs = target.jobs.filter((job) => job.asset === asset);
  document.getElementById("asset").replaceChildren(
    element("b", {className: "asset-name"}, assetTitle(target, asset)),
    ...jobs.slice(0, 5).map((job) => element("div", {}, outcome(job.ending), faint(job.why && `, because ${job.why}`))),
    element("h3", {}, "Makes"),
    table(asset.products, [
      ["Product", (product) => product.path + (product.isIntermediate ? " (intermediate)" : "")],
      ["SubId", (product) => String(product.subId), "narrow"],
      ["Type", (product) => product.type, "narrow"],
      ["Builder", (product) => product.builder, "narrow"],
      ["Size", (product) => formatSize(product.size), "number"],
    ]),
    ...list("Depends on", asset.dependencies, "to", "Its SubId"),
    ...list("Is needed by", asset.dependents, "from", "For SubId"));
}

function showDependencies(target) {
  const mostNeeded = largestFirst(target.assets, (asset) => asset.dependents.length);
  const results = element("div", {id: "results"});
  let texts;
  const search = (query) => {
    const words = query.toLowerCase().split(" ").filter(Boolean);
    if (words.length > 0) {
      texts ??= mostNeeded.map((asset) => [asset.name, ...asset.products.map((p) => p.path)].join("\n").toLowerCase());
    }
    const found = mostNeeded.filter((asset, index) => words.every((word) => texts[index].includes(word)));
    results.replaceChildren(table(found, [
      [formatCount(found.length, "asset"), (asset) => assetLink(target, asset)],
      ["Needed by", (asset) => formatCount(asset.dependents.length), "number"],
    ], 12));
    if (found.length > 0) {
      showAsset(target, found[0]);
    }
  };
  const input = element("input", {
    id: "search",
    type: "search",
    placeholder: "Search sources and products",
    ariaLabel: "Search sources and products",
    oninput: () => search(input.value),
  });
  fillSection("dependencies", "Dependencies", "",
    element("div", {className: "browser"}, element("div", {}, input, results), element("div", {id: "asset"})));
  search("");
}

