// One section of a page: its question, and its pictures, which are drawn when first needed.

import { all, button, download, make, menu, present } from "./dom";
import type { Projector } from "./projector";
import { explainOnTap, followCards } from "./prose";
import { keepSecret, project } from "./stages";
import { progressIn, record } from "./storage";

export class Step {
  private stages: HTMLElement | null;
  private secret: boolean;
  private drawn = false;

  constructor(
    readonly section: HTMLElement,
    private readonly projector: () => Projector | undefined,
    private readonly lesson: string | undefined,
  ) {
    this.stages = section.querySelector(".stages");
    const kept = this.stages?.dataset ?? {};
    this.secret = "hidesRight" in kept || "hidesOutcome" in kept;
    if (this.stages) keepSecret(this.stages, this.secret);
    const answers = all(section, ".answer");
    const id = section.dataset.step ?? "";
    answers.forEach((answer, index) => {
      answer.ariaPressed = "false";
      answer.onclick = () => {
        this.choose(index);
        record(lesson, (progress) => {
          progress.answers[id] = index;
        });
      };
    });
    const earlier = lesson === undefined ? undefined : progressIn(lesson).answers[id];
    if (earlier !== undefined && earlier in answers) this.choose(earlier);
    if (this.secret && answers.length === 0) this.offerOtherSide();
    this.offerKernel();
    this.offerSchedules();
    explainOnTap(section);
    followCards(section);
  }

  draw(): void {
    const projector = this.projector();
    if (!this.stages?.isConnected || this.drawn || !projector) return;
    project(this.stages, projector);
    this.drawn = true;
  }

  /** The page has the cards of each. The one without any is the step's own. */
  private offerSchedules(): void {
    const templates = [...this.section.querySelectorAll("template")];
    const own = this.stages;
    if (templates.length === 0 || !own) return;
    const rows = templates.map((each) => (each.content.firstElementChild as HTMLElement) ?? own);
    const choices = templates.map((each) => present(each.dataset.schedule));
    const select = menu({ name: "Schedule", choices, chosen: rows.indexOf(own) }, (choice) => {
      const row = present(rows[choice]);
      this.stages?.replaceWith(row);
      this.stages = row;
      this.drawn = false;
      this.draw();
    });
    const label = make("label", {}, "Schedule", select);
    own.before(
      make("div", { className: "workshop card" }, make("div", { className: "row" }, label)),
    );
  }

  private offerOtherSide(): void {
    const offer = button(
      "Show the other side",
      () => {
        offer.remove();
        this.reveal();
      },
      "offer",
    );
    this.section.querySelector(".text")?.append(offer);
  }

  private offerKernel(): void {
    const kernel = this.section.dataset.exercise;
    if (kernel === undefined) return;
    const save = (): void => download(`${this.lesson}.cu`, kernel);
    const offer = button("Download the kernel", save, "offer kernel-offer");
    this.section.querySelector(".text")?.append(offer);
  }

  private choose(chosen: number): void {
    all(this.section, ".answer").forEach((answer, index) => {
      answer.ariaPressed = String(index === chosen);
    });
    all(this.section, ".reason").forEach((reason, index) => {
      reason.hidden = index !== chosen;
    });
    this.reveal();
  }

  private reveal(): void {
    if (!this.secret) return;
    this.secret = false;
    if (this.stages) keepSecret(this.stages, false);
    if (!this.drawn) return;
    this.drawn = false;
    this.draw();
  }
}
