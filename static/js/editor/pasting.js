// Turns the HTML of a paste from Google Docs, Word or a web page into marked text.

import { marked } from "./marks.js";

const BLOCKS = /^(P|DIV|LI|TR|H[1-6]|BLOCKQUOTE|PRE)$/;
const UNSEEN = /^(STYLE|SCRIPT|TITLE)$/;

// The paste with its emphasis as marks, or null if it has none and the plain text will do.
export function markedPaste(html) {
  // The page's policy forbids styles even in a parsed document, so they are read as plain data.
  const inert = html.replace(/<style\b.*?<\/style>/gis, "").replace(/<[a-z][^<>]*>/gi, (tag) => tag.replace(/\sstyle=/i, " data-style="));
  const runs = [];
  collect(new DOMParser().parseFromString(inert, "text/html").body, {}, runs);
  if (!runs.some((run) => run.text.trim() && Object.values(run.marks).some(Boolean))) return null;
  const text = write(runs, ["u", "s", "b", "i"]);
  return text.replace(/ *\n */g, "\n").replace(/\n{3,}/g, "\n\n").replace(/^\n+|\n+$/g, "");
}

function collect(node, inherited, runs) {
  const add = (text, marks = {}) => runs.push({ text, marks });
  if (node.nodeType === Node.TEXT_NODE) return add(node.data.replace(/[ \t\r\n]+/g, " ").replaceAll("\u00a0", " "), inherited);
  if (node.nodeType !== Node.ELEMENT_NODE || UNSEEN.test(node.tagName)) return;
  if (node.tagName === "BR") return add("\n");
  if (node.tagName === "HR") return add("\n\n---\n\n");
  const marks = marksOf(node, inherited);
  const isBlock = BLOCKS.test(node.tagName);
  if (isBlock) add("\n\n");
  for (const child of node.childNodes) collect(child, marks, runs);
  if (isBlock) add("\n\n");
}

// A style overrules the tag: Google Docs wraps its whole paste in a <b> of normal weight.
function marksOf(element, inherited) {
  const { tagName, dataset } = element;
  const style = (name) => dataset?.style?.match(new RegExp(`(?:^|;)\\s*${name}\\s*:\\s*([^;]+)`, "i"))?.[1];
  const [weight, slant, line] = ["font-weight", "font-style", "text-decoration(?:-line)?"].map(style);
  return {
    b: weight ? /bold|[6-9]00/.test(weight) : inherited.b || /^(B|STRONG)$/.test(tagName),
    i: slant ? /italic|oblique/.test(slant) : inherited.i || /^(I|EM)$/.test(tagName),
    u: !element.closest("a") && (inherited.u || tagName === "U" || /underline/.test(line)),
    s: inherited.s || /^(S|STRIKE|DEL)$/.test(tagName) || /line-through/.test(line),
  };
}

// Neighbouring runs that share a mark get it once.
function write(runs, [tag, ...inner]) {
  if (!tag) return runs.map((run) => run.text).join("");
  const groups = [];
  for (const run of runs) {
    const isMarked = Boolean(run.marks[tag]);
    if (groups.at(-1)?.isMarked !== isMarked) groups.push({ isMarked, runs: [] });
    groups.at(-1).runs.push(run);
  }
  const texts = groups.map((group) => write(group.runs, inner));
  const withMark = (text, at) => marked(text, tag, { before: texts[at - 1], after: texts[at + 1] });
  return texts.map((text, at) => (groups[at].isMarked && text.trim() ? withMark(text, at) : text)).join("");
}
