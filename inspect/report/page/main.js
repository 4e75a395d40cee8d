function main() {
  const data = document.getElementById("data");
  const targets = JSON.parse(data.textContent);
  data.remove();
  const choice = document.getElementById("target");
  const show = () => {
    const target = readTarget(targets[choice.selectedIndex]);
    const parts = [showHeader, showTotals, showErrors, showTimeline, showJobs, showSizesByType, showSizesByFolder,
      showDependencies];
    parts.forEach((showPart) => showPart(target));
  };
  choice.append(...targets.map((target) => element("option", {}, target.name)));
  choice.hidden = targets.length === 1;
  choice.onchange = show;
  show();
}

main();
