// One section of a page: its question, and its pictures, which are drawn when first needed.
import type { Album } from "./album";
import { all, button, download } from "./dom";
import { project } from "./film";
import { progressIn, record } from "./storage";

export class Step {
  private readonly stages: HTMLElement | null;
  private secret: boolean;
  private drawn = false;

  constructor(
    readonly section: HTMLElement,
    private readonly album: Album,
    private readonly lesson: string | undefined,
  ) {
    this.stages = section.querySelector(".stages");
    const kept = this.stages?.dataset ?? {};
    this.secret = "hidesRight" in kept || "hidesOutcome" in kept;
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
  }

  draw(): void {
    if (this.stages && !this.drawn) project(this.stages, this.album, this.secret);
    this.drawn = true;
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
    if (kernel === undefined || "served" in document.body.dataset) return;
    this.section
      .querySelector(".text")
      ?.append(button("Download the kernel", () => download(`${this.lesson}.cu`, kernel), "offer"));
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
    if (this.stages && this.drawn) project(this.stages, this.album);
  }
}
