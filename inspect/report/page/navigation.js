// Where the reader is, which the address keeps so that Back, reloading and bookmarks work. A place may have a `target`,
// an `asset` with its `platform`, a `folder` and a `search`.

function currentPlace() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function addressOf(place) {
  return `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
}

/** Changes the place without a step in the history. */
function adjustPlace(changes) {
  history.replaceState(history.state, "", addressOf({...currentPlace(), ...changes}));
  showPlace();
}

/** Goes to another place, and gives the focus to the element with the id `focusId`. */
function goTo(changes, focusId, origin) {
  const address = addressOf("target" in changes ? changes : {...currentPlace(), ...changes});
  if (address !== location.hash) {
    const left = {sectionId: origin.closest("section, header").id, href: origin.getAttribute("href")};
    history.replaceState({...history.state, left}, "");
    history.pushState({focusId}, "", address);
  }
  showPlace();
  focusOn(document.getElementById(focusId));
}

function focusOn(focused) {
  focused.focus({preventScroll: true});
  focused.scrollIntoView({block: focused.id === "asset" ? "start" : "nearest"});
}

/** After Back, the focus returns to what the reader left by. The browser restores the scroll position. */
function followHistory({state}) {
  showPlace();
  const section = document.getElementById(state?.left?.sectionId);
  const candidates = [...section?.querySelectorAll("a, canvas, select") ?? []];
  const origin = candidates.find((any) => any.getAttribute("href") === state.left.href);
  (origin ?? document.getElementById(state?.focusId))?.focus({preventScroll: true});
}

function link(text, changes, focusId) {
  const made = element("a", {className: "link", href: addressOf({target: shown.target.name, ...changes})}, breakable(text));
  made.onclick = (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      goTo(changes, focusId, made);
    }
  };
  return made;
}

