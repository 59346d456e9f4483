// Fits a lesson's words to the screen that they are read on.
import { all, make } from "./dom";

/** A finger can't hover, so a dotted word opens on a tap. */
export function explainOnTap(section: HTMLElement): void {
  for (const word of all(section, "abbr:not(button *, a *)")) {
    const meaning = make("span", { className: "meaning", role: "note" }, word.title);
    const toggle = (): void => {
      if (meaning.isConnected) meaning.remove();
      else word.after(meaning);
      word.ariaExpanded = String(meaning.isConnected);
    };
    Object.assign(word, { role: "button", tabIndex: 0, ariaExpanded: "false", onclick: toggle });
    word.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      toggle();
    };
  }
}

function forStackedCards(text: string): string {
  const place = (side: string): string => (side === "left" ? "upper" : "lower");
  return text
    .replace(
      /\b([Oo])n\s+the\s+(left|right)\b(?!\s+of\b)/g,
      (_, o, side) => `${o === "O" ? "In" : "in"} the ${place(side)} card`,
    )
    .replace(
      /\b([Tt]he)\s+(left|right)\s+side\b(?!\s+of\b)/g,
      (_, the, side) => `${the} ${place(side)} card`,
    );
}

/** Where one card stands above the other, the text says so in place of "left" and "right". */
export function followCards(section: HTMLElement): void {
  const texts = new Map<Node, string>();
  for (const part of all(section, ".text :is(p, li, td, .answer)")) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const text = walker.currentNode.textContent ?? "";
      if (forStackedCards(text) !== text) texts.set(walker.currentNode, text);
    }
  }
  if (texts.size === 0) return;
  new ResizeObserver(() => {
    const cards = all(section, ".stages > :is(article, .cover)").filter(
      (each) => each.offsetParent,
    );
    const areStacked = cards.length > 1 && cards[0]?.offsetTop !== cards[1]?.offsetTop;
    for (const [node, text] of texts) node.textContent = areStacked ? forStackedCards(text) : text;
  }).observe(section);
}
