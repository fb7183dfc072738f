// A rater's page around its form: progress, moving between items, instructions, and saving.

import { build, reveal } from "../markup.js";
import { Clock } from "./clock.js";
import { button, h, shortcut } from "./controls.js";
import { factsForm, pairForm, questionForm } from "./forms.js";
import { validationForm } from "./validation.js";

const FORMS = { validation: validationForm, question: questionForm, facts: factsForm, "best-worst": pairForm };
const STEP_NAMES = { validation: "Sentence", "best-worst": "Pair" };
const PATIENCE_MS = 10_000;
const NO_REPLY = "No reply from the server, so this answer may not be saved yet. It is kept here: try again, or reload.";

// What is not yet confirmed outlasts a reload or a lost connection in the tab's own storage, where there is any.
function stash(name, value) {
  try {
    if (value === undefined) return JSON.parse(sessionStorage.getItem(name));
    if (value === null) sessionStorage.removeItem(name);
    else sessionStorage.setItem(name, JSON.stringify(value));
  } catch {}
  return null;
}

// Enter works a link or a button only for whoever moved there by keyboard. After a click it goes on meaning "save".
let reachedByTab = false;

const draftName = ({ owner, position }) => `numnlg:${owner}:${position}`;
const canonical = (answer) => JSON.stringify(Object.entries(answer ?? {}).sort());

class Page {
  constructor(data, request) {
    Object.assign(this, { data, request, root: h("div.root.rater", {}), answered: new Set(data.answered) });
    this.total = data.parts.at(-1)[1];
    this.reach = data.nextOpen ?? this.total - 1;
    const draft = stash(draftName(data));
    this.clock = new Clock(draft?.seconds ?? 0);
    const edit = draft?.answer && canonical(draft.answer) !== canonical(data.answer) ? draft.answer : null;
    // An edit of an older answer, as in a second tab, must not pass for a correction of the one that stands.
    this.dirty = Boolean(edit) && draft.revision === data.revision;
    this.form = FORMS[data.form](data, this.dirty ? edit : data.answer, this);
    this.status = h("span.status.small", { role: "status" });
    this.alert = h("p.notice.error", { role: "alert", hidden: !data.error }, data.error);
    this.primary = button(".primary", "", () => this.save());
    this.work = data.finished ? this.thanks() : this.workspace();
    this.help = h("div.help", {}, build(data.instructions), button(".primary", ["Start", shortcut("Enter")], () => this.showHelp(false)));
    this.root.append(this.header(), this.alert, ...this.unsavedCorrection(), ...this.overtaken(!this.dirty && edit), this.help, this.work);
    this.showHelp(!this.answered.size && !stash(`numnlg:${data.owner}:begun`));
  }

  header() {
    const { parts, unit, position, rater, finished } = this.data;
    const options = parts.map(([first, stop], index) =>
      h("option", { value: first, disabled: first > this.reach, selected: first <= position && position < stop },
        `${unit} ${index + 1} of ${parts.length}${this.answered.has(stop - 1) ? " ✓" : ""}`),
    );
    const jump = h("select", { "aria-label": "Go to", onchange: () => this.go(Number(jump.value)) }, options);
    return h("header.top", {},
      !finished && jump,
      h("progress", { max: this.total, value: this.answered.size, "aria-label": "Progress" }),
      h("span.small.muted", {}, `${this.answered.size} of ${this.total} answered`),
      this.status,
      h("span.small.muted.as-typed.who", {}, rater),
      button("", "Instructions", () => this.showHelp(this.help.hidden)),
    );
  }

  // After a reload the page opens at the first open item, and a correction left behind would go unnoticed.
  unsavedCorrection() {
    const { owner, position, finished } = this.data;
    const left = this.data.answered.find((each) => (finished || each !== position) && stash(draftName({ owner, position: each }))?.answer);
    if (left === undefined) return [];
    return [h("p.notice.warning", {}, "A change to an earlier answer may not have been saved. ", button("", "Show it", () => this.go(left)))];
  }

  overtaken(edit) {
    if (!edit || this.data.finished) return [];
    const offer = h("p.notice.warning", {}, "Below is your saved answer. This tab had another. ", button("", "Show that one", () => {
      const old = this.form;
      this.form = FORMS[this.data.form](this.data, edit, this);
      old.element.replaceWith(this.form.element);
      offer.remove();
      this.alert.hidden = true;
      this.form.draw();
      this.changed();
    }));
    return [offer];
  }

  thanks() {
    return h("div.help", {},
      h("h2", {}, "All done. Thank you."),
      h("p", {}, "Your answers are saved, and you can close this page. Until the study ends, your link lets you correct them."),
      button("", "Review my answers", () => this.go(0)),
    );
  }

  workspace() {
    const { parts, position, form, table, game, metrics, targets } = this.data;
    const [first, stop] = parts.find(([, end]) => position < end);
    const steps = Array.from({ length: stop - first }, (_, index) =>
      button(this.answered.has(first + index) ? ".dot.done" : ".dot", "", () => this.go(first + index), {
        disabled: first + index > this.reach,
        "aria-label": `Step ${index + 1}`,
        "aria-current": first + index === position,
      }),
    );
    const step = STEP_NAMES[form] ? `${STEP_NAMES[form]} ${position - first + 1} of ${stop - first}`
      : form === "facts" ? `Description ${position - first} of ${stop - first - 1}` : "Question";
    // Most sentences need no other click, so there the button stays under the pointer.
    const onTop = form === "validation";
    const bar = h("div.bar", {},
      button("", [shortcut("←"), "Back"], () => this.go(position - 1), { disabled: !position }),
      h("div.steps", {}, h("span.small.muted", {}, step), h("div.dots", {}, steps)),
      onTop && this.primary,
    );
    const note = (title, items) => items?.length > 0 && h("p.note.as-typed", {}, `${title}: ${items.join(", ")}`);
    return h(`div.work${table ? "" : ".alone"}${game ? ".game" : ""}`, {},
      h("div.task", {}, bar, this.form.element, !onTop && this.primary),
      table && h("div.evidence", {}, build(table), note("Metrics", metrics), note("The text was to be about", targets)),
    );
  }

  showHelp(shown) {
    this.help.hidden = !shown;
    this.work.hidden = shown;
    this.showTop();
    this.clock.run(!shown && !this.data.finished);
    if (!shown) stash(`numnlg:${this.data.owner}:begun`, true);
  }

  // On a phone, the button that leads here is a long way down the page.
  showTop() {
    if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
  }

  light(look, cells) {
    const wanted = new Set(cells.map(String));
    for (const cell of this.root.querySelectorAll("[data-cell]")) cell.classList.toggle(look, wanted.has(cell.dataset.cell));
    const first = look === "lit" && this.root.querySelector(".lit");
    if (first) reveal(first);
  }

  keep() {
    const answer = this.dirty ? this.form.answer() : null;
    stash(draftName(this.data), { answer, revision: this.data.revision, seconds: this.clock.tick() });
  }

  changed() {
    this.dirty = true;
    this.sent = null;
    this.clock.run(true);
    this.keep();
    this.refresh();
  }

  refresh() {
    const { answer, saved, finished } = this.data;
    this.primary.replaceChildren(answer && !this.dirty ? "Next" : this.form.label(), shortcut("Enter"));
    this.primary.disabled = Boolean(this.waiting) || !this.form.isComplete();
    const calm = saved ? "✓ Saved" : answer && !finished ? "✓ Answered earlier" : "";
    this.status.textContent = this.waiting ? "Saving…" : this.dirty ? "Changes not saved yet" : calm;
  }

  send(go, withAnswer) {
    if (this.waiting) return;
    this.keep();
    const answer = withAnswer ? this.form.answer() : null;
    this.ask({ position: this.data.position, revision: this.data.revision, go, answer, seconds: this.clock.tick() });
  }

  ask(request) {
    this.sent = request.answer && request;
    this.clock.run(false);
    // Until the reply, an edit would be neither in the request nor kept.
    this.work.inert = true;
    this.waiting = setTimeout(() => {
      this.waiting = null;
      this.work.inert = false;
      Object.assign(this.alert, { hidden: false, textContent: NO_REPLY });
      this.refresh();
    }, PATIENCE_MS);
    this.refresh();
    this.request({ ...request, turn: this.data.turn });
  }

  save() {
    const { position, answer } = this.data;
    if (this.form.isComplete()) this.send(position + 1 < this.total ? position + 1 : null, this.dirty || !answer);
  }

  // Leaving an earlier answer saves its correction. A first answer has to be confirmed.
  go(position) {
    const corrects = this.dirty && Boolean(this.data.answer) && this.form.isComplete();
    if (position >= 0 && position <= this.reach) this.send(position, corrects);
  }

  key(event) {
    const target = event.composedPath()[0];
    const typing = ["INPUT", "SELECT"].includes(target.tagName);
    // Streamlit has shortcuts of its own, and cannot see that the focus is in a field.
    if (typing) event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || this.waiting) return;
    const key = event.key.toLowerCase();
    const isShortcut = "shortcuts" in target.dataset && /^[a-z]$/.test(key);
    if (key === "tab") reachedByTab = true;
    if (key === "enter") {
      const isControl = ["BUTTON", "A", "SUMMARY", "SELECT"].includes(target.tagName) && target.getAttribute("aria-pressed") !== "true";
      if (isControl && reachedByTab) return;
      // A key that is held down must not confirm sentences that nobody has read.
      event.preventDefault();
      if (event.repeat) return;
      if (!this.help.hidden) this.showHelp(false);
      else if (!this.data.finished) this.save();
    } else if (key === "escape" && typing) target.blur();
    else if ((typing && !isShortcut) || this.work.hidden || this.data.finished) return;
    else if (key === "arrowleft" || key === "arrowright") this.go(this.data.position + (key === "arrowleft" ? -1 : 1));
    else if (event.repeat || !this.form.key(key)) return;
    event.preventDefault();
  }

  close(next) {
    clearTimeout(this.waiting);
    this.keep();
    if (this.sent && next.saved) stash(draftName({ ...this.data, position: this.sent.position }), null);
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  const request = (value) => setTriggerValue("request", value);
  const showing = `${draftName(data)}:${data.turn}`;
  // Streamlit also calls this when nothing has changed, and the rater's edits must outlast that.
  if (parentElement.showing !== showing) {
    const old = parentElement.page;
    const scrolled = [...(old?.root.querySelectorAll(".evidence .scroll") ?? [])].map((each) => [each.scrollLeft, each.scrollTop]);
    const sameTable = old?.root.querySelector(".evidence")?.textContent;
    old?.close(data);
    old?.root.remove();
    const page = new Page(data, request);
    Object.assign(parentElement, { page, showing }).append(page.root);
    if (sameTable === page.root.querySelector(".evidence")?.textContent) {
      for (const [index, each] of page.root.querySelectorAll(".evidence .scroll").entries()) each.scrollTo(...scrolled[index]);
    }
    page.form.draw();
    page.refresh();
    page.showTop();
    // A server that has restarted starts counting again, and has not seen the answer that woke it.
    if (old?.sent && data.turn === 0) page.ask(old.sent);
  }
  parentElement.page.request = request;
  parentElement.listening?.abort();
  const listening = new AbortController();
  parentElement.listening = listening;
  const options = { capture: true, signal: listening.signal };
  document.addEventListener("keydown", (event) => parentElement.page.key(event), options);
  for (const name of ["keydown", "pointermove", "pointerdown", "wheel"]) {
    document.addEventListener(name, () => parentElement.page.clock.tick(), { ...options, passive: true });
  }
  document.addEventListener("pointerdown", () => { reachedByTab = false; }, options);
  window.addEventListener("pagehide", () => parentElement.page.keep(), options);
  return () => listening.abort();
}
