// The form of a validation study: one sentence, whose words are marked by clicking or dragging.

import { button, choice, description, h, redraw, shortcut } from "./controls.js";

export function validationForm(data, answer, page) {
  const { words, categories } = data;
  const range = ({ start, end }) => ({
    first: words.findIndex((word) => word.start === start),
    last: words.findIndex((word) => word.end === end),
  });
  const overlap = (a, b) => a.first <= b.last && b.first <= a.last;
  const quote = ({ first, last }) =>
    words.slice(first, last + 1).map((word, index) => (index ? word.gap : "") + word.text).join("");
  const asMark = (each) => ({ ...range(each), category: each.category, correction: each.correction ?? "" });
  const findings = data.findings.map((finding) => ({ ...finding, ...range(finding) }));
  const errors = findings.filter((finding) => finding.category);
  const at = (spans, index) => spans.find((span) => span.first <= index && index <= span.last);

  let marks = (answer?.marks ?? errors).map(asMark);
  let selected = marks[0];
  let drag = null;
  const list = h("div.marks", {});
  const hint = h("p.word-hint.small", {});

  function guessCategory(span) {
    if (/^[-+−.]?\d|^(one|two|three|four|five|six|seven|eight|nine|ten|first|second|third)$/i.test(quote(span))) return "number";
    return span.first > 0 && /^\p{Lu}/u.test(quote(span)) ? "name" : "word";
  }

  // Words that touch a mark become that mark's new extent.
  function mark(span) {
    const touched = marks.filter((each) => overlap(each, span));
    const kept = touched.includes(selected) ? selected : touched[0];
    selected = { category: guessCategory(span), correction: "", ...kept, first: span.first, last: span.last };
    marks = [...marks.filter((each) => !touched.includes(each)), selected].sort((a, b) => a.first - b.first);
    changed();
  }

  function press(first, last, extend) {
    if (extend && selected) mark({ first: Math.min(first, selected.first), last: Math.max(last, selected.last) });
    else if (first === last && at(marks, first) && at(marks, first) !== selected) select(at(marks, first));
    else if (first !== last || !at(marks, first)) mark({ first, last });
  }

  function select(chosen) {
    selected = chosen;
    draw();
  }

  function remove(gone) {
    const place = marks.indexOf(gone);
    marks = marks.filter((each) => each !== gone);
    selected = marks[place] ?? marks[place - 1];
    changed();
  }

  function setCategory(each, category) {
    selected = Object.assign(each, { category });
    changed();
  }

  function changed() {
    draw();
    page.changed();
  }

  const dragged = () => ({ first: Math.min(drag.from, drag.to), last: Math.max(drag.from, drag.to) });
  const cellsOf = (span) => (span ? findings.filter((each) => overlap(each, span)).flatMap((each) => each.cells) : []);

  function point(index) {
    const finding = at(findings, index);
    hint.textContent = finding && !finding.category ? `${finding.verdict === "supported" ? "Found true" : "Undecided"}: ${finding.explanation}` : "";
    page.light("lit", finding ? finding.cells : cellsOf(selected));
  }

  const gaps = words.map((word) => h("span", {}, word.gap));
  const pieces = words.map((word, index) =>
    h("span", {
      role: "button",
      tabIndex: 0,
      onmousedown(event) {
        if (event.button) return;
        event.preventDefault();
        sentence.getRootNode().activeElement?.blur();
        drag = { from: index, to: index };
        document.addEventListener("mouseup", ({ shiftKey }) => {
          const { first, last } = dragged();
          drag = null;
          press(first, last, shiftKey);
          paint();
        }, { once: true });
      },
      onmouseenter() {
        if (drag) drag.to = index;
        paint();
        point(index);
      },
      onkeydown(event) {
        if (event.key !== " ") return;
        event.preventDefault();
        press(index, index, event.shiftKey);
      },
    }, word.text),
  );
  const sentence = h("p.sentence", { onmouseleave: () => point(-1) }, pieces.flatMap((piece, index) => [gaps[index], piece]));

  function paint() {
    const look = (first, last) => {
      const covering = (spans) => spans.find((span) => span.first <= first && last <= span.last);
      const own = covering(marks);
      if (drag && drag.from !== drag.to && covering([dragged()])) return "marked selected";
      if (own) return own === selected ? "marked selected" : "marked";
      return covering(findings)?.verdict === "supported" ? "true" : "";
    };
    words.forEach((_, index) => {
      pieces[index].className = `word ${look(index, index)}`;
      pieces[index].setAttribute("aria-pressed", Boolean(at(marks, index)));
      gaps[index].className = look(index - 1, index);
    });
  }

  function edges(each) {
    const free = (index) => index >= 0 && index < words.length && !at(marks, index);
    const edge = (sign, title, first, last, possible) =>
      button(".edge", sign, () => mark({ first: each.first + first, last: each.last + last }), {
        title, "aria-label": title, "data-focus": title, disabled: !possible, repeats: true,
      });
    const long = each.last > each.first;
    return [
      h("span.edges", {}, edge("+", "Add the word before", -1, 0, free(each.first - 1)), edge("−", "Drop the first word", 1, 0, long)),
      h("span.edges", {}, edge("−", "Drop the last word", 0, -1, long), edge("+", "Add the word after", 0, 1, free(each.last + 1))),
    ];
  }

  function card(each) {
    const open = each === selected;
    const finding = errors.find((error) => overlap(error, each));
    const [before, after] = open ? edges(each) : [];
    const category = categories.find(({ id }) => id === each.category).name;
    const head = h("div.mark-head", {},
      before,
      button(".quoted", quote(each), () => select(each), { "data-focus": `mark ${each.first}` }),
      after,
      !open && h("span.badge", {}, category),
      !open && each.correction && h("span.small.muted.as-typed", {}, `→ ${each.correction}`),
      button(".reject", [open && shortcut("X"), "Not an error"], () => remove(each)),
    );
    const why = finding && h("p.small.muted.as-typed", {}, `${finding.verdict === "suspect" ? "A guess" : "The checker"}: ${finding.explanation}`);
    if (!open) return h("div.mark", { onclick: (event) => event.detail > 1 || select(each) }, head, why);
    const options = categories.map(({ id, name, meaning }, index) => ({ value: id, label: name, key: `${index + 1}`, title: meaning }));
    const correction = h("input.correction", {
      value: each.correction,
      maxLength: 500,
      placeholder: "Correction (optional)",
      "aria-label": "Correction",
      oninput() {
        each.correction = correction.value;
        page.changed();
      },
    });
    return h("div.mark.open", {}, head, why, choice("Category", options, each.category, (id) => setCategory(each, id)), correction);
  }

  function rejected(finding) {
    const restore = () => {
      selected = asMark(finding);
      marks = [...marks, selected].sort((a, b) => a.first - b.first);
      changed();
    };
    return h("div.mark.rejected", {}, h("div.mark-head", {}, h("s", {}, quote(finding)), h("span.small", {}, "rejected"), button(".reject", "Restore", restore)));
  }

  function draw() {
    paint();
    const dropped = errors.filter((error) => !marks.some((each) => overlap(each, error)));
    const rows = [...marks.map((each) => [each, card(each)]), ...dropped.map((each) => [each, rejected(each)])];
    redraw(list, rows.sort(([a], [b]) => a.first - b.first).map(([, row]) => row));
    page.light("rests", findings.filter((each) => each.verdict === "supported").flatMap((each) => each.cells));
    page.light("doubted", marks.flatMap(cellsOf));
    point(-1);
  }

  const beside = (title, text) => text && h("p.beside.as-typed", {}, h("span.side-title", {}, title), text);
  return {
    draw,
    element: h("div", {},
      !data.preAnnotated && h("p.unmarked.small", {}, "This text comes without the checker's marks. Find its errors yourself."),
      beside("Before", data.previous),
      words.length ? sentence : description(""),
      hint,
      beside("After", data.next),
      list,
      h("p.note", {}, "Click a word to mark it, or drag over several. ", h("span.keys", {}, shortcut("↑"), shortcut("↓"), "choose a mark.")),
      h("details.small", {}, h("summary.muted", {}, "The whole text"), h("p.as-typed", {}, data.texts[0])),
    ),
    answer: () => ({
      marks: marks.map(({ first, last, category, correction }) => ({ start: words[first].start, end: words[last].end, category, correction })),
    }),
    isComplete: () => true,
    label: () => (marks.length ? `Confirm ${marks.length} error${marks.length > 1 ? "s" : ""}` : "No errors"),
    key(key) {
      const step = { arrowup: -1, arrowdown: 1 }[key];
      if (!selected) return false;
      if (step) select(marks.at((marks.indexOf(selected) + step) % marks.length));
      else if (["x", "delete", "backspace"].includes(key)) remove(selected);
      else if (/^\d$/.test(key) && categories[key - 1]) setCategory(selected, categories[key - 1].id);
      else return false;
      return true;
    },
  };
}
