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

/** While `secret`, outcomes, causes and a hidden side stay out of sight. */
export function project(stages: HTMLElement, album: Album, secret = false): void {
  stages.classList.toggle("secret", secret);
  stages.querySelector(".timeline")?.remove();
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
