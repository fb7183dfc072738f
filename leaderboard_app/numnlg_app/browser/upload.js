// A file, held in the browser and sent with every request, so that a server that has forgotten it gets it again.

import { build } from "./markup.js";

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

export default function ({ parentElement, data, setStateValue }) {
  let root = parentElement.querySelector(".root");
  const isNew = !root;
  root ??= parentElement.appendChild(build(data.drawing));
  const [input, name, remove] = ["input", ".chosen", "button"].map((each) => root.querySelector(each));

  function show(chosen) {
    name.textContent = chosen ?? "";
    remove.hidden = !chosen;
  }

  async function take(file) {
    const turn = Symbol();
    root.turn = turn;
    const content = file && file.size <= data.limit ? await encoded(file).catch(() => null) : null;
    if (root.turn !== turn) return;
    show(file?.name);
    setStateValue("file", file ? { name: file.name, size: file.size, content } : {});
    // Or else the same file, once mended, could not be chosen again.
    input.value = "";
  }

  if (isNew) show(data.held);
  input.onchange = () => input.files[0] && take(input.files[0]);
  remove.onclick = () => take(null);
  root.ondragover = (event) => event.preventDefault();
  root.ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer.files[0]) take(event.dataTransfer.files[0]);
  };
}
