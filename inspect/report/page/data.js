// Turns the rows that page.cpp writes into objects. Times are in microseconds, and sizes in bytes.

function readTarget({words, assets: assetRows, jobs: jobRows, ...target}) {
  const assets = assetRows.map(([name, platform, products]) => ({
    name,
    platform: words[platform],
    products: products.map(([subId, path, type, label, builder, size, isIntermediate]) => (
      {subId, path, type: words[type], label: words[label], builder: words[builder], size, isIntermediate})),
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
  const platforms = [...new Set(assets.map((asset) => asset.platform))];
  return {...target, assets, jobs, platforms};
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

/** A {name, count, amount} for each name, largest first. */
function tally(items, nameOf, amountOf) {
  const groups = new Map();
  for (const item of items) {
    const name = nameOf(item);
    const group = groups.get(name) ?? groups.set(name, {name, count: 0, amount: 0}).get(name);
    group.count += 1;
    group.amount += amountOf(item);
  }
  return largestFirst([...groups.values()], (group) => group.amount);
}

/** Each with its place in the output folder. */
function shippedProducts(target) {
  target.shipped ??= target.assets.flatMap((asset) => asset.products
    .filter((product) => !product.isIntermediate)
    .map(({path, type, size}) => (
      {asset, type, size, place: target.platforms.length > 1 ? `${asset.platform}/${path}` : path})));
  return target.shipped;
}

