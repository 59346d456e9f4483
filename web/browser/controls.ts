// The bar below a row of cards: the timeline of a slide, or the controls of the debugger.
import { button, make, menu, present } from "./dom";
import type { Action, Frame, Menu, Reply, Timeline } from "./frame";

type Act = (action: Action) => Reply;

/** Calls `step` at a pace until it gives false, or the button is pressed again or is gone. */
function playButton(milliseconds: number, start: () => void, step: () => boolean): HTMLElement {
  let timer: number | undefined;
  const pause = (): void => {
    clearInterval(timer);
    timer = undefined;
    play.textContent = "Play";
  };
  const play = button(
    "Play",
    () => {
      if (timer !== undefined) return pause();
      start();
      play.textContent = "Pause";
      timer = setInterval(() => {
        if (!play.checkVisibility() || !step()) pause();
      }, milliseconds);
    },
    "play",
  );
  return play;
}

export interface Bar {
  readonly element: HTMLElement;
  /** Where a picture of both sides goes. */
  readonly below: HTMLElement;
  show(frame: Frame): void;
}

export function timelineBar(act: Act): Bar {
  let timeline: Timeline = { labels: [], present: 0 };
  const last = (): number => timeline.labels.length - 1;
  const go = (stop: number): Reply => act({ do: "go", stop });
  const slider = make("input", { type: "range", min: "0", ariaLabel: "Timeline" });
  slider.oninput = () => go(slider.valueAsNumber);
  const label = make("output");
  const play = playButton(
    900,
    () => timeline.present === last() && go(0),
    () => timeline.present < last() && go(timeline.present + 1) && timeline.present < last(),
  );
  const explore = button("Explore", () => act({ do: "explore" }), "mode");
  const element = make("div", { className: "timeline card" }, play, slider, label, explore);
  return {
    element,
    below: element,
    show(frame) {
      timeline = present(frame.timeline);
      for (const part of [play, slider, label]) part.hidden = last() === 0;
      slider.max = String(last());
      slider.valueAsNumber = timeline.present;
      label.value = `${timeline.labels[timeline.present]} (${timeline.present} of ${last()})`;
      slider.ariaValueText = label.value;
    },
  };
}

export function explorerBar(act: Act): Bar {
  const step = (back: boolean, toEnd = false): boolean =>
    act({ do: "step", back, toEnd }).frame !== undefined;
  const named = (sign: string, name: string, press: () => void): HTMLElement =>
    Object.assign(button(sign, press), { ariaLabel: name, title: name });
  const transport = make(
    "span",
    { className: "transport" },
    named("|‹", "To the block's start", () => step(true, true)),
    named("‹", "Step back", () => step(true)),
    playButton(
      200,
      () => undefined,
      () => step(false),
    ),
    named("›", "Step forward", () => step(false)),
    named("›|", "To the block's end", () => step(false, true)),
  );
  const menus = make("span", { className: "menus" });
  const below = make("div", { className: "tracks" });
  const done = button("Done", () => act({ do: "restart" }), "mode");
  const element = make(
    "div",
    { className: "timeline explorer card" },
    transport,
    done,
    menus,
    below,
  );
  // Here these keys step through the run, where elsewhere they turn the lesson's steps.
  transport.onkeydown = (event) => {
    if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    event.stopPropagation();
    step(event.key === "ArrowLeft");
  };
  let shown = "";
  const labelled = (each: Menu, number: number): HTMLElement =>
    make(
      "label",
      {},
      each.name,
      menu(each, (choice) => act({ do: "choose", menu: number, choice })),
    );
  return {
    element,
    below,
    show(frame) {
      const all = present(frame.menus);
      transport.hidden = all.length === 1;
      // A menu that keeps its choices keeps its element too, and so its focus.
      const choices = JSON.stringify(all.map((each) => each.choices));
      const focused = menus.contains(document.activeElement) && document.activeElement?.ariaLabel;
      if (choices !== shown) menus.replaceChildren(...all.map(labelled));
      shown = choices;
      menus.querySelectorAll("select").forEach((select, number) => {
        select.selectedIndex = present(all[number]).chosen;
        if (select.ariaLabel === focused) select.focus({ preventScroll: true });
      });
    },
  };
}
