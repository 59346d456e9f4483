// Fills a row of cards with a film's pictures, and puts its timeline below them.
import type { Album, Film } from "./album";
import { all, button, make, present } from "./dom";
import { draw } from "./figure";

function timeline(film: Film, show: (stop: number) => void): HTMLElement {
  const last = film.stops.length - 1;
  const slider = make("input", {
    type: "range",
    min: "0",
    max: String(last),
    ariaLabel: "Timeline",
  });
  const label = make("output");
  const go = (stop: number): void => {
    slider.valueAsNumber = stop;
    slider.ariaValueText = label.value = `${present(film.stops[stop]).label} (${stop} of ${last})`;
    show(stop);
  };
  let timer: number | undefined;
  const pause = (): void => {
    clearInterval(timer);
    timer = undefined;
    play.textContent = "Play";
  };
  const play = button("Play", () => {
    if (timer !== undefined) return pause();
    if (slider.valueAsNumber === last) go(0);
    play.textContent = "Pause";
    timer = setInterval(() => {
      go(slider.valueAsNumber + 1);
      if (slider.valueAsNumber === last || !slider.isConnected) pause();
    }, 900);
  });
  slider.oninput = () => {
    pause();
    go(slider.valueAsNumber);
  };
  go(film.opening);
  return make("div", { className: "timeline card" }, play, slider, label);
}

/** While a step hides its right side, its code stands there. */
function coverRightSide(stages: HTMLElement, secret: boolean): void {
  const section = stages.closest("section");
  const code = section?.querySelector(".excerpt");
  if (!code || !("hidesRight" in stages.dataset)) return;
  section?.querySelector(".code-place")?.append(code);
  stages.querySelector(".cover")?.remove();
  if (secret)
    stages.append(make("div", { className: "cover card" }, make("h3", {}, "The code"), code));
}

/** While `secret`, outcomes, causes and a hidden side stay out of sight. */
export function project(stages: HTMLElement, album: Album, secret = false): void {
  stages.classList.toggle("secret", secret);
  stages.querySelector(".timeline")?.remove();
  coverRightSide(stages, secret);
  const number = secret ? stages.dataset.secretFilm : stages.dataset.film;
  if (number === undefined) return;
  const film = album.film(Number(number));
  const figures = all(stages, "figure");
  const show = (stop: number): void => {
    present(film.stops[stop]).pictures.forEach((picture, index) => {
      draw(present(figures[index]), album.picture(picture));
    });
  };
  if (film.stops.length > 1) stages.append(timeline(film, show));
  else show(film.opening);
}
