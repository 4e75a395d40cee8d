// Text gets into the page only as text nodes and properties, so no name or message can become markup.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function faint(text) {
  return element("span", {className: "faint"}, text);
}

/** A name is never cut, since any part may be what tells it from the next one. It wraps, after a slash if it can. */
function breakable(name) {
  return element("span", {}, ...name.split(/(?<=\/)/).flatMap((part) => [part, element("wbr")]));
}

function outcome(ending) {
  return element("span", {className: `dot ${ending}`}, ending);
}

function withBar(content, share, className = "") {
  const bar = element("div", {className: `bar ${className}`});
  bar.style.width = `${100 * (share || 0)}%`;
  return element("div", {}, content, bar);
}

/** `remark` is text or an element. */
function fillSection(id, title, remark, ...children) {
  document.getElementById(id).replaceChildren(element("h2", {}, title, faint(remark)), ...children);
}

/** Puts the first few of `items` into `parent`, and returns a button that adds more. */
function paged(parent, items, render, pageSize) {
  let shown = 0;
  const button = element("button", {className: "more", onclick: () => {
    const next = shown;
    show(Math.max(50, Math.min(shown, 1000)));
    Object.assign(parent.children[next], {tabIndex: -1}).focus();
  }});
  const show = (count) => {
    parent.append(...items.slice(shown, shown + count).map(render));
    shown += count;
    button.hidden = shown >= items.length;
    button.textContent = `Show more (${formatCount(items.length - shown)} left)`;
  };
  show(pageSize);
  return button;
}

function pagedList(items, render, pageSize = 5) {
  const list = element("div");
  return element("div", {}, list, paged(list, items, render, pageSize));
}

/** Each column is [title, a function that gives an item's cell, a class]. */
function table(items, columns, pageSize = 10) {
  if (items.length === 0) {
    return element("div", {className: "faint"}, "None.");
  }
  const head = element("tr", {}, ...columns.map(([title, , className = ""]) => element("th", {className}, title)));
  const body = element("tbody");
  const row = (item) => element("tr", {}, ...columns.map(([title, cellOf, className = ""]) => {
    const cell = element("td", {className}, cellOf(item));
    cell.dataset.title = title;
    return cell;
  }));
  // On a narrow screen, only numbers fit beside a name.
  const className = columns.slice(1).every(([, , kind]) => kind === "number") ? "" : "stacks";
  return element("div", {}, element("table", {className}, element("thead", {}, head), body),
    paged(body, items, row, pageSize));
}

function formatCount(count, noun) {
  return count.toLocaleString("en") + (noun ? ` ${noun}${count === 1 ? "" : "s"}` : "");
}

function formatSize(bytes) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return power === 0 ? `${bytes} B` : `${(bytes / 1024 ** power).toFixed(1)} ${"KMGT"[power - 1]}iB`;
}

function formatTime(microseconds) {
  const seconds = microseconds / 1e6;
  if (seconds >= 120) {
    return `${(seconds / 60).toFixed(1)} min`;
  }
  return seconds >= 1 ? `${seconds.toFixed(2)} s` : `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
}

/** A start is counted from that of the build. */
function formatStart(microseconds) {
  return `${(microseconds / 1e6).toFixed(3)} s`;
}

function describeTiming({start, duration}) {
  return start + duration > 0 ? ` at ${formatStart(start)}, in ${formatTime(duration)}` : "";
}

function tallyTable(groups, [name, count, amount], formatAmount, renderName = (group) => group.name) {
  return table(groups, [
    [name, (group) => withBar(renderName(group), group.amount / groups[0].amount)],
    [count, (group) => formatCount(group.count), "number"],
    [amount, (group) => formatAmount(group.amount), "number"],
  ], 8);
}

