// The forms of fact counting and best-worst scaling.

import { button, choice, description, h, redraw, shortcut } from "./controls.js";

const RELEVANCE = ["Irrelevant", "Somewhat relevant", "Relevant", "Highly relevant"];
const FACTS = { descriptive: "state a cell's value", inferred: "compare or calculate" };
const CRITERIA = {
  grammaticality: "Which is in better-formed English?",
  coherence: "Which is better structured, and makes more sense?",
  conciseness: "Which has less repetition and padding?",
};

// What the forms share: `given` is the answer so far, and `parts` draws it.
function simpleForm(page, given, isComplete, parts, meaningOf) {
  const element = h("div.form", {});
  const draw = () => redraw(element, parts(set));
  function set(field, value) {
    given[field] = value;
    draw();
    page.changed();
  }
  return {
    element,
    draw,
    answer: () => given,
    isComplete,
    label: () => "Save",
    key(key) {
      const [field, value] = meaningOf(key) ?? [];
      if (field) set(field, value);
      return Boolean(field);
    },
  };
}

const keyed = (labels, keys, first) => labels.map((label, index) => ({ value: index + first, label, key: keys[index] }));
const pick = (field, options) => (key) => options.filter((each) => each.key === key.toUpperCase()).map((each) => [field, each.value])[0];

export function questionForm(data, answer, page) {
  const given = { ...answer };
  const options = keyed(data.options, "ABCD", 0);
  const parts = (set) => [
    h("p.muted", {}, "First, a question about this table."),
    h("p.wording.as-typed", {}, data.question),
    choice("Answer", options, given.option, (value) => set("option", value)),
  ];
  return simpleForm(page, given, () => given.option !== undefined, parts, pick("option", options));
}

export function factsForm(data, answer, page) {
  const verdicts = ["supported", "contradicted"];
  const fields = Object.keys(FACTS).flatMap((kind) => verdicts.map((verdict) => `${kind}_${verdict}`));
  const given = { ...Object.fromEntries(fields.map((field) => [field, 0])), ...answer };
  // Letters, because a digit would go into the count that has the focus.
  const options = keyed(RELEVANCE, "ABCD", 1);
  const isCount = (field) => Number.isInteger(given[field]);
  const fault = h("p.notice.error", { role: "alert" }, "A count is a whole number from 0 to 999.");

  function counter(field, set) {
    const name = field.replace("_", " ");
    const count = (value) => Math.min(999, Math.max(0, value));
    const step = (sign, by, title) =>
      button("", sign, () => set(field, count(isCount(field) ? given[field] + by : 0)), { "aria-label": title, tabIndex: -1, repeats: true });
    const input = h("input", {
      value: given[field],
      inputMode: "numeric",
      "aria-label": name,
      "aria-invalid": !isCount(field),
      "data-focus": field,
      "data-shortcuts": "",
      onfocus: () => input.select(),
      oninput() {
        given[field] = /^\d{0,3}$/.test(input.value.trim()) ? Number(input.value) : input.value;
        input.setAttribute("aria-invalid", !isCount(field));
        fault.hidden = fields.every(isCount);
        page.changed();
      },
    });
    return h("div.counter", {}, step("−", -1, `Fewer ${name}`), input, step("+", 1, `More ${name}`));
  }

  const parts = (set) => [
    h("div.card", {}, description(data.texts[0])),
    h("div.counts", {}, h("span", {}), h("b", {}, "Supported"), h("b", {}, "Contradicted"),
      Object.entries(FACTS).flatMap(([kind, meaning]) => [
        h("span", {}, h("b.capital", {}, `${kind} facts`), h("span.small.muted", {}, meaning)),
        ...verdicts.map((verdict) => counter(`${kind}_${verdict}`, set)),
      ]),
    ),
    Object.assign(fault, { hidden: fields.every(isCount) }),
    h("p", {}, h("b", {}, "How relevant is it to the caption?")),
    choice("Relevance", options, given.relevance, (value) => set("relevance", value)),
  ];
  return simpleForm(page, given, () => given.relevance !== undefined && fields.every(isCount), parts, pick("relevance", options));
}

export function pairForm(data, answer, page) {
  const given = { ...answer };
  const criteria = Object.keys(CRITERIA);
  const open = () => criteria.find((criterion) => !given[criterion]);
  const options = ["a", "b"].map((value) => ({ value, label: value.toUpperCase() }));
  const parts = (set) => [
    h("div.pair", {}, data.texts.map((text, index) => h("div.card", {}, h("b", {}, `Description ${"AB"[index]}`), description(text)))),
    ...criteria.map((criterion) =>
      h(criterion === open() ? "div.criterion.asked" : "div.criterion", {},
        h("span", {}, h("b.capital", {}, criterion), h("span.muted", {}, CRITERIA[criterion])),
        choice(criterion, options, given[criterion], (value) => set(criterion, value)),
      ),
    ),
    h("p.note.keys", {}, shortcut("A"), "or ", shortcut("B"), "answers the next open question."),
  ];
  return simpleForm(page, given, () => !open(), parts, (key) => (open() && ["a", "b"].includes(key) ? [open(), key] : null));
}
