// Fills a row of cards with a showing's pictures, and puts its controls below them.
import { type Bar, explorerBar, timelineBar } from "./controls";
import { all, make, one, present } from "./dom";
import { Picture } from "./figure";
import { fitToScreen } from "./fit";
import type { Action, Frame, Reply, Request } from "./frame";
import type { Projector } from "./projector";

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
export function keepSecret(stages: HTMLElement, secret: boolean): void {
  stages.classList.toggle("secret", secret);
  coverRightSide(stages, secret);
}

class Row {
  private pictures: Picture[] = [];
  private bar: Bar | undefined;
  private layout = "";

  constructor(
    private readonly stages: HTMLElement,
    private readonly projector: Projector,
    private readonly request: Request,
  ) {
    for (const old of all(stages, ".timeline, .still")) old.remove();
  }

  readonly act = (action?: Action): Reply => {
    // Only on a phone is a card as wide as the page, and narrower than its picture.
    const width = this.stages.isConnected && innerWidth <= 800 ? innerWidth - 50 : undefined;
    const halfWidth = innerWidth >= 1100 ? Math.floor(innerWidth / 2) - 50 : undefined;
    const { inspect } = this.projector;
    const hasWorker = inspect !== undefined;
    const reply = this.projector.ask({ ...this.request, width, halfWidth, action, hasWorker });
    if (reply.frame) this.show(reply.frame);
    const wanted = reply.frame?.wantedFormula;
    if (wanted && inspect) {
      void inspect(wanted)
        .catch(() => undefined)
        .then((inspection) => {
          if (this.stages.isConnected) this.act({ do: "formula", wanted, inspection });
        });
    }
    return reply;
  };

  private show(frame: Frame): void {
    const places = all(this.stages, ".figures");
    this.stages.toggleAttribute("data-stacked", frame.stacked);
    const layout = JSON.stringify([
      frame.menus !== undefined,
      frame.stacked,
      frame.figures.map(({ side }) => side),
    ]);
    const isNew = layout !== this.layout;
    if (isNew) this.arrange(frame, places);
    this.layout = layout;
    this.bar?.show(frame);
    frame.figures.forEach((figure, number) => {
      present(this.pictures[number]).show(figure);
    });
    frame.sides.forEach(({ origin, position, code }, side) => {
      const place = present(places[side]);
      place.dataset.position = String(position);
      one(present(place.parentElement), ".origin").textContent = origin;
      one(place, ".lines").innerHTML = code;
    });
    // Not for each frame, or the pictures would change their size as they play.
    if (isNew) fitToScreen(this.stages);
  }

  private arrange(frame: Frame, places: HTMLElement[]): void {
    const explores = frame.menus !== undefined;
    if (this.bar?.element.classList.contains("explorer") !== explores) this.changeBar(frame);
    this.stages.classList.toggle("exploring", explores);
    for (const { element } of this.pictures) element.remove();
    for (const place of places) place.replaceChildren(make("div", { className: "lines" }));
    this.pictures = frame.figures.map(({ side }, number) => {
      const picture = new Picture(number, this.act);
      if (side === undefined) this.bar?.below.append(picture.element);
      else present(places[side]?.lastElementChild).before(picture.element);
      return picture;
    });
  }

  private changeBar({ menus, timeline }: Frame): void {
    const hadFocus = this.bar?.element.contains(document.activeElement);
    this.bar?.element.remove();
    if (menus === undefined && timeline === undefined) {
      const remark = "This run is too large to step through on a page. The smemlab window can.";
      this.stages.append(make("p", { className: "still remark" }, remark));
      return;
    }
    this.bar = (menus ? explorerBar : timelineBar)(this.act);
    this.stages.append(this.bar.element);
    if (hadFocus) one(this.bar.element, ".mode").focus({ preventScroll: true });
  }
}

/** With `afresh`, as a new reader finds them. */
export function project(stages: HTMLElement, projector: Projector, afresh = false): void {
  const { showing, secretShowing } = stages.dataset;
  const number = stages.classList.contains("secret") ? secretShowing : showing;
  if (number !== undefined) new Row(stages, projector, { showing: Number(number), afresh }).act();
}
