// read_page.mjs PAGE OUT: writes, as JSON, all that a reader can come to see on a lesson's page.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { openBrowser, openPage } from "./common.mjs";

function readSlides() {
  const all = (parent, selector) => [...parent.querySelectorAll(selector)];
  const shown = (parent, selector) =>
    all(parent, selector).filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const holds = (box, x, y) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;

  function readPicture(figure) {
    const svg = figure.querySelector("svg");
    const places = all(svg, ".cell, .place").map((cell) => [cell.getBoundingClientRect(), cell]);
    const texts = all(svg, "text").flatMap((text) => {
      const { left, top, width, height } = text.getBoundingClientRect();
      const [x, y] = [left + width / 2, top + height / 2];
      const place = places.find(([box]) => holds(box, x, y))?.[1];
      const tip = place?.ariaLabel ?? text.querySelector("title")?.textContent ?? "";
      return [{ text: text.firstChild.textContent, tip }];
    });
    return { width: svg.width.baseVal.value, height: svg.height.baseVal.value, texts };
  }

  const readSides = (section) =>
    shown(section, "article").map((card) => ({
      title: card.querySelector("h3").textContent,
      origin: card.querySelector(".origin")?.textContent ?? "",
      outcome: shown(card, ".pill")[0]?.textContent ?? "",
      position: Number(card.querySelector(".figures")?.dataset.position ?? 0),
      pictures: all(card, "figure").map(readPicture),
    }));

  /** Of five cells of the left side, as far as they are made of something. */
  function readSources(section) {
    const card = section.querySelector("article");
    const latest = () =>
      new Map(all(card, ".cell").map((cell) => [cell.ariaLabel.split(/[ ,]/)[0], cell]));
    const cells = [...latest().keys()].slice(Math.floor(latest().size / 3));
    return [0, 1, 2, 3, 4].flatMap((part) => {
      const element = cells[Math.floor((part * (cells.length - 1)) / 4)];
      const cell = latest().get(element);
      if (!cell) return []; // a click may have moved the picture to other cells
      cell.dispatchEvent(new MouseEvent("click"));
      const links = card.querySelector(".links");
      if (!links?.textContent.startsWith("Its sources")) return [];
      links.querySelector(".more")?.click();
      const listed = all(links, "button:not(.clear)").map(
        (link) => link.textContent.split(" (")[0],
      );
      const sentence = card.querySelector("figcaption").firstChild.textContent;
      return [{ element, sentence, listed }];
    });
  }

  function readState(section, slide, revealed) {
    const rows = shown(section, ".excerpt > span");
    const state = {
      slide,
      revealed,
      code: rows.map((row) => row.textContent),
      codeSize: Math.min(99, ...rows.map((row) => parseFloat(getComputedStyle(row).fontSize))),
      stops: [readSides(section)],
    };
    const slider = section.querySelector(".timeline input:not([hidden])");
    const stops = Math.min(32, Number(slider?.max ?? -1) + 1); // spread evenly, for time
    for (let stop = 0; stop < stops; ++stop) {
      slider.value = Math.floor((stop * slider.max) / (stops - 1));
      slider.dispatchEvent(new Event("input"));
      state.stops.push(readSides(section));
    }
    return { ...state, sources: readSources(section) };
  }

  return all(document, ".marks button").flatMap((mark, slide) => {
    mark.click();
    const section = all(document, "main section")[slide];
    if (!section.querySelector("figure, .error")) return [];
    const states = [readState(section, slide, false)];
    const reveal = section.querySelector(".answer, .offer");
    if (!reveal) return states;
    reveal.click();
    return [...states, readState(section, slide, true)];
  });
}

const browser = await openBrowser();
const page = await openPage(browser, pathToFileURL(process.argv[2]).href);
const text = await page.evaluate(`JSON.stringify((${readSlides})())`);
await browser.close();
writeFileSync(process.argv[3], text);
