// Files, held in the browser and sent with every request, so that a server that has forgotten them gets them again.

import { build } from "./markup.js";

// By uploader. Not in its element, which is made anew when the visitor comes back from another page.
const held = new Map();

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

async function read(chosen, kept, limit) {
  const fits = [...kept, ...chosen].reduce((sum, file) => sum + file.size, 0) <= limit;
  const contents = await Promise.all(chosen.map((file) => (fits ? encoded(file).catch(() => null) : null)));
  return [...kept, ...chosen.map(({ name, size }, place) => ({ name, size, content: contents[place] }))];
}

export default function ({ parentElement, data, setStateValue }) {
  let root = parentElement.querySelector(".root");
  const isNew = !root;
  root ??= parentElement.appendChild(build(data.drawing));
  const [names, add, remove] = [".chosen", ".add", "button"].map((each) => root.querySelector(each));

  function show(files) {
    held.set(data.key, files);
    names.textContent = files.map((file) => file.name).join(", ");
    remove.hidden = !files.length;
    if (add) add.hidden = !files.length;
  }

  async function take(chosen, kept = []) {
    const turn = Symbol();
    root.turn = turn;
    const files = await read([...chosen].slice(0, add ? undefined : 1), kept, data.limit);
    if (root.turn !== turn) return;
    show(files);
    setStateValue("files", files);
    // Or else the same file, once mended, could not be chosen again.
    for (const input of root.querySelectorAll("input")) input.value = "";
  }

  if (isNew) show((data.holds && held.get(data.key)) || []);
  root.onchange = ({ target }) => target.files.length && take(target.files, add?.contains(target) ? held.get(data.key) : []);
  remove.onclick = () => take([]);
  root.ondragover = (event) => event.preventDefault();
  root.ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) take(event.dataTransfer.files);
  };
}
