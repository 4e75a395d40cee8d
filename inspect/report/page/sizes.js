function showLargest(target) {
  const products = largestFirst(shippedProducts(target), (product) => product.size);
  fillSection("largest", "Largest products", "", table(products, [
    ["Product", ({asset, place, size}) => withBar(assetLink(target, asset, place), size / products[0].size)],
    ["Type", (product) => product.type, "narrow"],
    ["Size", (product) => formatSize(product.size), "number"],
  ], 8));
}

function showSizesByType(target) {
  const types = tally(shippedProducts(target), (product) => product.type || "(no type)", (product) => product.size);
  fillSection("types", "Size by type", "", tallyTable(types, ["Type", "Products", "Size"], formatSize));
}

/** `folder` is empty, or ends with "/". */
function showSizesByFolder(target, folder) {
  const products = shippedProducts(target).filter((product) => product.place.startsWith(folder));
  const entryOf = ({place}) => place.slice(folder.length, place.indexOf("/", folder.length) + 1 || undefined);
  const linkTo = ({name, first}) =>
    name.endsWith("/") ? link(name, {folder: folder + name}, "folders") : assetLink(target, first.asset, name);
  const above = folder.slice(0, folder.lastIndexOf("/", folder.length - 2) + 1);
  const entries = tally(products, entryOf, (product) => product.size);
  fillSection("folders", "Size by folder", folder && link(`← ${folder}`, {folder: above}, "folders"),
    tallyTable(entries, ["Folder or file", "Products", "Size"], formatSize, linkTo));
}

