const targets = JSON.parse(document.getElementById("data").textContent);

/** What the page shows. Each part is made again only when its piece of the place has changed. */
const shown = {};

function showPlace() {
  const {target: targetName, asset, platform, folder = "", search = ""} = currentPlace();
  const data = targets.find((any) => any.name === targetName) ?? targets.find((any) => any.failed > 0) ?? targets[0];
  const isNew = shown.target?.name !== data.name;
  if (isNew) {
    const target = shown.target = data.read ??= readTarget(data);
    const parts = [showHeader, showTotals, showErrors, showTimeline, showJobs, showLargest, showSizesByType,
      showDependencies];
    parts.forEach((showPart) => showPart(target));
  }
  const update = (part, value, show) => {
    if (isNew || shown[part] !== value) {
      show(shown.target, shown[part] = value);
    }
  };
  update("folder", folder, showSizesByFolder);
  update("search", search, (target) => { shown.found = showSearch(target, search); });
  const named = asset && shown.target.assets.find((any) => any.name === asset && any.platform === platform);
  update("asset", named || shown.found[0], showAsset);
}

document.getElementById("data").remove();
addEventListener("popstate", followHistory);
showPlace();
