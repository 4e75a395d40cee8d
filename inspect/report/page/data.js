// Turns the rows that page.cpp writes into objects. Times are in microseconds, and sizes in bytes.

function readTarget({words, assets: assetRows, jobs: jobRows, problems, ...target}) {
  const assets = assetRows.map(([name, platform, products]) => ({
    name,
    platform: words[platform],
    isSource: products !== null, // the others are globs, and files that are only read
    products: (products ?? []).map(([subId, path, type, label, builder, size, state]) => (
      {subId, path, type: words[type], label: words[label], builder: words[builder], size, state: words[state]})),
    dependencies: [],
    dependents: [],
  }));
  assetRows.forEach(([, , , dependencies], index) => {
    for (const [kind, to, subId] of dependencies) {
      const dependency = {kind: words[kind], from: assets[index], to: assets[to], subId};
      dependency.from.dependencies.push(dependency);
      dependency.to.dependents.push(dependency);
    }
  });
  const jobs = jobRows.map(([source, builder, name, ending, start, duration, worker, usualMilliseconds, why]) => ({
    asset: typeof source === "number" ? assets[source] : {name: source, isGone: true},
    builder: words[builder],
    name: words[name],
    ending: words[ending],
    start,
    duration,
    worker,
    usualDuration: usualMilliseconds * 1000,
    why: words[why],
  }));
  countNeeds(assets);
  return {
    ...target,
    assets,
    jobs,
    problems: problems.map((problem) => ({...problem, assets: problem.assets.map((index) => assets[index])})),
  };
}

/** A hint is no need: its giver needs the taker, and not the other way round. A match only says what a glob means. */
function isDirectNeed({kind}) {
  return kind !== "hint" && kind !== "match";
}

function globsThatMatch(asset) {
  return asset.dependents.filter(({kind}) => kind === "match").map(({from}) => from);
}

/** Returns the dependencies of other assets on this one, by its name or through a glob. */
function needsOf(asset) {
  const throughGlobs = globsThatMatch(asset).flatMap((glob) => glob.dependents.filter(isDirectNeed)
    .map((need) => ({...need, kind: `${need.kind}, through ${glob.name}`})));
  return [...asset.dependents.filter(isDirectNeed), ...throughGlobs].filter(({from}) => from !== asset);
}

/** Sets `neededBy` to the number of assets in `needsOf`. Many assets match the same globs, so they share that work. */
function countNeeds(assets) {
  const readersOf = (needed) => needed.dependents.filter(isDirectNeed).map(({from}) => from);
  const readersByGlobs = new Map();
  for (const asset of assets) {
    const globs = globsThatMatch(asset);
    const key = globs.map((glob) => `${glob.platform}\n${glob.name}`).join("\n");
    const shared = readersByGlobs.get(key) ?? readersByGlobs.set(key, new Set(globs.flatMap(readersOf))).get(key);
    const own = new Set(readersOf(asset).filter((reader) => reader !== asset && !shared.has(reader)));
    asset.neededBy = own.size + shared.size - Number(shared.has(asset));
  }
}

function jobsThat(target, ending) {
  return target.jobs.filter((job) => job.ending === ending);
}

function sum(items, amountOf) {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

function largestFirst(items, amountOf) {
  return items.slice().sort((a, b) => amountOf(b) - amountOf(a));
}

/** Returns a {name, first, count, amount} for each name, largest first. */
function tally(items, nameOf, amountOf) {
  const groups = new Map();
  for (const item of items) {
    const name = nameOf(item);
    const group = groups.get(name) ?? groups.set(name, {name, first: item, count: 0, amount: 0}).get(name);
    group.count += 1;
    group.amount += amountOf(item);
  }
  return largestFirst([...groups.values()], (group) => group.amount);
}

/** Each with its place in the output folder. */
function shippedProducts(target) {
  target.shipped ??= target.assets.flatMap((asset) => asset.products
    .filter((product) => product.state === "current" || product.state === "outdated")
    .map(({path, type, size}) => (
      {asset, type, size, place: target.platforms > 1 ? `${asset.platform}/${path}` : path})));
  return target.shipped;
}

