// Builds the elements that markup.py describes, and links each finding to its cells and its explanation.

import { amend, arrive, follow, whenReconnected } from "./place.js";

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
  const label = cell.tagName === "TD" ? (cell.parentElement.querySelector("th:last-of-type")?.offsetWidth ?? 0) : 0;
  if (inner.left < outer.left + label || inner.right > outer.right) {
    frame.scrollLeft += (inner.left + inner.right - outer.left - label - outer.right) / 2;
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
  const address = root.querySelector("[data-query]");
  if (address) arrive(address.dataset);
}

function toggle(root, finding) {
  const id = finding.getAttribute("aria-pressed") === "true" ? "" : finding.dataset.finding;
  choose(root, id);
  const position = id.split("-")[1];
  const writer = finding.closest("[data-writer]")?.dataset.writer;
  if (writer) amend({ finding: position, of: id ? writer : undefined });
}

export default function ({ parentElement, data, setTriggerValue }) {
  const drawn = JSON.stringify(data);
  let root = parentElement.querySelector(".root");
  // Streamlit also calls this when nothing has changed, and the reader's choice must outlast that.
  if (root?.drawn !== drawn) {
    root?.remove();
    root = parentElement.appendChild(build(data));
    root.drawn = drawn;
    begin(root);
  }
  if (root.querySelector("[data-query]")) whenReconnected(() => setTriggerValue("reconnected", true));
  root.onclick = (event) => {
    const finding = event.target.closest("[data-finding]");
    if (finding) toggle(root, finding);
    const link = event.target.closest("a:not([download])");
    const href = link?.getAttribute("href");
    if (href && isInternal(href) && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      follow(href, link.dataset.anchor);
    }
  };
  root.onkeydown = (event) => {
    if (event.target.dataset.finding && (event.key === "Enter" || event.key === " ")) {
      event.preventDefault();
      event.target.click();
    }
  };
}
