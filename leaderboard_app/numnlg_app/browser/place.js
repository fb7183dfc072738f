// The reader's place: the address, how far the page is scrolled, and the theme.

const SETTLING_MS = 2000;
const scrolled = new Map();
const here = () => location.pathname + location.search;
const scroller = () => document.querySelector('[data-testid="stMain"]');
// Where the page that is coming should be scrolled to: a number of pixels, or the id of a heading.
let destination = null;
let settlingUntil = 0;
let pages = [];

// Streamlit shows the page that the history moves to, without loading itself anew.
export function follow(href, anchor) {
  scrolled.set(here(), scroller().scrollTop);
  const from = location.pathname;
  history.pushState({}, "", href);
  destination = anchor ?? null;
  if (!anchor && from !== location.pathname) scroller().scrollTop = 0;
  dispatchEvent(new PopStateEvent("popstate"));
}

// Replaced and not pushed, as Streamlit would do, which would make the Back button lead straight here again.
function rewrite(query) {
  history.replaceState(history.state, "", `?${query}${location.hash}`);
}

// Sets parameters of the address, and drops those that are undefined.
export function amend(changes) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) query.delete(name);
    else query.set(name, value);
  }
  rewrite(query.toString().replaceAll("%40", "@"));
}

// The parts of a page take their heights one after another, so the place is held until they have, or the reader moves.
function settle(target) {
  settlingUntil = performance.now() + SETTLING_MS;
  (function hold() {
    if (typeof target === "number") scroller().scrollTop = target;
    else document.getElementById(target)?.scrollIntoView();
    if (performance.now() < settlingUntil) requestAnimationFrame(() => settlingUntil && hold());
  })();
}

export function arrive(address) {
  if (address.query) rewrite(address.query);
  pages = address.pages.split(" ");
  const target = destination ?? address.anchor;
  destination = null;
  if (target !== undefined) settle(target);
}

// A server that has forgotten this tab would drop the next click, unless it has first drawn the page again.
let redraw = () => {};
export function whenReconnected(act) {
  redraw = act;
}
// A field is sent when it loses the focus, which it never does if a lost connection disables it first.
let typedIn = null;
addEventListener("input", ({ target }) => { typedIn = target; }, { capture: true });

new MutationObserver(([{ target }]) => {
  if (target.dataset.testConnectionState !== "CONNECTED") return;
  typedIn?.dispatchEvent(new FocusEvent("focusout", { bubbles: true }));
  redraw();
}).observe(document.body, { subtree: true, attributeFilter: ["data-test-connection-state"] });

// Streamlit keeps the theme under the path that it was loaded at, so each page would have a theme of its own.
const themeKey = (path) => `stActiveTheme-${path}-v2`;
const loadedAt = new URL(performance.getEntriesByType("navigation")[0].name);
let theme;

function shareTheme() {
  try {
    const chosen = localStorage.getItem(themeKey(loadedAt.pathname));
    if (chosen && chosen !== theme) {
      for (const page of pages) localStorage.setItem(themeKey(new URL(`./${page}`, loadedAt).pathname), chosen);
    }
    if (pages.length) theme = chosen;
  } catch {}
}

for (const name of ["pointerdown", "keydown", "wheel", "touchstart"]) {
  const act = () => {
    settlingUntil = 0;
    if (scroller()) scrolled.set(here(), scroller().scrollTop);
  };
  addEventListener(name, act, { capture: true, passive: true });
}
addEventListener("popstate", (event) => {
  settlingUntil = 0;
  if (event.isTrusted) destination = scrolled.get(here()) ?? null;
});
addEventListener("click", () => setTimeout(shareTheme), { capture: true });
addEventListener("pagehide", shareTheme);
