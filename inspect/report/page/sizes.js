function showSizesByType(target) {
  const types = tally(shippedProducts(target), (product) => product.type || "(no type)", (product) => product.size);
  fillSection("types", "Size by type", "", tallyTable(types, ["Type", "Products", "Size"], formatSize));
}

/** `folder` is empty, or ends with "/". */
function showSizesByFolder(target, folder = "") {
  const products = shippedProducts(target).filter((product) => product.place.startsWith(folder));
  const entryOf = ({place}) => place.slice(folder.length, place.indexOf("/", folder.length) + 1 || undefined);
  const open = (name) => name.endsWith("/") ? showSizesByFolder(target, folder + name) :
    goToAsset(target, products.find((product) => product.place === folder + name).asset);
  const above = folder.slice(0, folder.lastIndexOf("/", folder.length - 2) + 1);
  fillSection("folders", "Size by folder", folder && link(`← ${folder}`, () => showSizesByFolder(target, above)),
    tallyTable(tally(products, entryOf, (product) => product.size), ["Folder or file", "Products", "Size"], formatSize,
      ({name}) => link(name, () => open(name))));
}

