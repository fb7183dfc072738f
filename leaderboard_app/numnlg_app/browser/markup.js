// Builds the elements that markup.py describes, and links each finding to its cells and its explanation.

const ROOM_FOR_EXPLANATION = 150;
const isInternal = (href) => href.startsWith("./");

export function build(node) {
  if (typeof node === "string") return document.createTextNode(node);
  const built = document.createElement(node.tag);
  for (const [name, value] of Object.entries(node.attributes)) {
    if (name === "href" && !isInternal(value)) {
      if (!/^https?:\/\//i.test(value)) continue;
      built.target = "_blank";
      built.rel = "noopener noreferrer nofollow";
    }
    built.setAttribute(name, value);
  }
  for (const child of node.children) built.append(build(child));
  return built;
}

// Scrolls the table alone: scrolling the page would move the finding from under the pointer.
export function reveal(cell) {
  const frame = cell.closest(".scroll");
  const [inner, outer] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
  const head = frame.querySelector("thead")?.offsetHeight ?? 0;
  if (inner.top < outer.top + head || inner.bottom > outer.bottom) {
    frame.scrollTop += inner.top - outer.top - outer.height / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    frame.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}

function choose(root, id) {
  for (const each of root.querySelectorAll("[data-finding]")) {
    each.setAttribute("aria-pressed", each.dataset.finding === id);
  }
  let cells = [];
  for (const each of root.querySelectorAll("[data-explains]")) {
    each.hidden = each.dataset.explains !== id;
    if (!each.hidden) cells = each.dataset.cells.split(" ");
  }
  for (const each of root.querySelectorAll("[data-cell]")) {
    each.classList.toggle("lit", cells.includes(each.dataset.cell));
  }
  const first = root.querySelector(".lit");
  if (first) requestAnimationFrame(() => reveal(first));
}

function showChosen(root, example) {
  choose(root, example.dataset.chosen);
  requestAnimationFrame(() => {
    const sign = root.querySelector('.sign[aria-pressed="true"]');
    if (!sign || sign.getBoundingClientRect().bottom < innerHeight - ROOM_FOR_EXPLANATION) return;
    example.scrollIntoView();
    sign.scrollIntoView({ block: "nearest" });
  });
}

function begin(root) {
  const example = root.querySelector("[data-chosen]");
  if (example) showChosen(root, example);
  const arrival = root.querySelector(".arrival");
  if (arrival) requestAnimationFrame(() => arrival.scrollIntoView());
  // Replaced and not pushed, as Streamlit would do, which would make the Back button lead straight here again.
  const query = root.querySelector("[data-query]")?.dataset.query;
  if (query) history.replaceState(history.state, "", `?${query}${location.hash}`);
}

// Streamlit shows the page that the history moves to, without loading itself anew.
function follow(href) {
  history.pushState({}, "", href);
  dispatchEvent(new PopStateEvent("popstate"));
}

export default function ({ parentElement, data }) {
  const drawn = JSON.stringify(data);
  let root = parentElement.querySelector(".root");
  // Streamlit also calls this when nothing has changed, and the reader's choice must outlast that.
  if (root?.drawn !== drawn) {
    root?.remove();
    root = parentElement.appendChild(build(data));
    root.drawn = drawn;
    begin(root);
  }
  root.onclick = (event) => {
    const finding = event.target.closest("[data-finding]");
    if (finding) choose(root, finding.getAttribute("aria-pressed") === "true" ? "" : finding.dataset.finding);
    const href = event.target.closest("a")?.getAttribute("href");
    if (href && isInternal(href) && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      follow(href);
    }
  };
  root.onkeydown = (event) => {
    if (event.target.dataset.finding && (event.key === "Enter" || event.key === " ")) {
      event.preventDefault();
      event.target.click();
    }
  };
}
