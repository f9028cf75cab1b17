// Text copied from a forum's page has lost its links' addresses, but the clipboard's HTML still has them.

const BLOCKS = /^(?:P|DIV|LI|TR|H[1-6]|UL|OL|DL|DT|DD|PRE|TABLE|SECTION|ARTICLE|HEADER|FOOTER|HR)$/;
const ROLL = /(?:\/|%2F)r(?:\/|%2F)[A-Za-z0-9]/i;

function textOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, " ");
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches("script, template")) return "";
  if (node.matches("br")) return "\n";
  if (node.matches("img")) return ROLL.test(node.getAttribute("src")) ? `[img]${node.getAttribute("src")}[/img]` : "";
  const inner = node.matches("pre") ? node.textContent : Array.from(node.childNodes, textOf).join("");
  if (node.matches("a") && ROLL.test(node.getAttribute("href"))) {
    // A forum shortens an address that is its own link text.
    return `[url=${node.getAttribute("href")}]${/\.\.\.|…/.test(inner) && ROLL.test(inner) ? "" : inner}[/url]`;
  }
  if (node.matches("blockquote")) return `\n[quote]${inner}[/quote]\n`;
  if (node.matches("td, th")) return `${inner} `;
  return BLOCKS.test(node.tagName) ? `\n${inner}\n` : inner;
}

document.getElementById("id_text").addEventListener("paste", (event) => {
  // The content policy would report each inline style, even in a document that is never shown.
  const html = event.clipboardData.getData("text/html").replace(/<style[^]*?<\/style>|\sstyle="[^"]*"/gi, "");
  const { body } = new DOMParser().parseFromString(html, "text/html");
  if (!Array.from(body.querySelectorAll("a")).some((link) => ROLL.test(link.getAttribute("href")))) return;
  event.preventDefault();
  const box = event.target;
  box.setRangeText(textOf(body).replace(/\s*\n\s*/g, "\n").trim(), box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
