// Everything on a page is built here, from text nodes. Nothing is ever parsed as HTML.

// Control characters, the marks that reorder a line, and halves of surrogate pairs.
const UNSAFE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]/gu;

function printable(text) {
  return text.replaceAll("\r\n", "\n").replace(UNSAFE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}

/** Replaces what `node` holds. Children are nodes, text, or lists of them; null, false and "" are left out. */
function fill(node, ...children) {
  const kept = children.flat(Infinity).filter((child) => child || child === 0);
  node.replaceChildren();
  for (const child of kept) node.append(child instanceof Node ? child : printable(String(child)));
  return node;
}

function build(node, classes, children) {
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(node.style, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

/** el("a.button", {href}, "text") */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, children);
}

function svg(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, children);
}

const dataBlock = (name) => JSON.parse(document.getElementById(name).textContent);
const number = (value) => value.toLocaleString("en");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const percent = (rate) => `${Math.round(rate * 100)}%`;
const field = (label, control) => el("label.field", label, control);
const faultTag = (name, title) => el("span.tag.fault", { title }, `↯ ${name}`);

/** `options` are pairs of a value and its label. */
function select(options, chosen, onchange) {
  const items = options.map(([value, label]) => el("option", { value, selected: value === chosen }, label));
  return el("select", { onchange: (event) => onchange(event.target.value) }, items);
}

function copyable(text, label) {
  const block = el("pre", text);
  const button = el("button.small", { "aria-live": "polite", onclick: copy }, label);
  async function copy() {
    try {
      await navigator.clipboard.writeText(block.textContent);
      fill(button, "Copied");
    } catch {
      getSelection().selectAllChildren(block); // Only a secure page may write to the clipboard.
      fill(button, "Selected: press Ctrl-C");
    }
    setTimeout(() => fill(button, label), 2000);
  }
  return el("div.copyable", block, button);
}

function topBar(...children) {
  function switchTheme() {
    const { dataset } = document.documentElement;
    const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = dark ? "light" : "dark";
  }
  const theme = el("button.small", { onclick: switchTheme, "aria-label": "Switch between light and dark" }, "◐");
  return el("header.top", el("div", el("span.brand", "Brownout"), children, theme));
}
