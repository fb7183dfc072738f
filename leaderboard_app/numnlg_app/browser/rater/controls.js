// Elements that the forms share. Strings only ever become text nodes.

export function h(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  made.className = classes.join(" ");
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") made.setAttribute(key, value);
    else made[key] = value;
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

// A click with the mouse leaves the focus alone, so that Enter goes on meaning "save".
// The second half of a double click is dropped: it would hit whatever the first half put under the pointer.
export function button(classes, label, act, { repeats = false, ...properties } = {}) {
  const onmousedown = (event) => event.preventDefault();
  const onclick = (event) => {
    event.stopPropagation();
    if (repeats || event.detail < 2) act();
  };
  return h(`button${classes}`, { type: "button", onclick, onmousedown, ...properties }, label);
}

export const shortcut = (key) => h("kbd", { "aria-hidden": "true" }, key);

// One of several. `options` are {value, label, key, title}.
export function choice(name, options, chosen, onchoose) {
  const buttons = options.map(({ value, label, key, title = "" }) =>
    button(".option", [key && shortcut(key), label], () => onchoose(value), {
      title,
      "aria-pressed": value === chosen,
      "data-focus": `${name}:${value}`,
    }),
  );
  return h("div.options", { role: "group", "aria-label": name }, buttons);
}

// Replaces an element's content, and gives the focus back to the control that had it.
export function redraw(element, ...children) {
  const focused = element.getRootNode().activeElement?.dataset.focus;
  element.replaceChildren(...children.flat().filter(Boolean));
  if (focused) [...element.querySelectorAll("[data-focus]")].find((each) => each.dataset.focus === focused)?.focus();
}

export const description = (text) => (text.trim() ? h("p.wording.as-typed", {}, text) : h("p.muted", {}, "(This text is empty.)"));
